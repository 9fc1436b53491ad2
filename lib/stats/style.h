// The web page's style sheet.
#pragma once

#include <string_view>

namespace pgnkit::stats {

inline constexpr std::string_view style_sheet = R"css(
:root { color-scheme: light dark; --page: #f4f3ef; --card: #fff; --ink: #1c232b; --soft: #5c6672;
  --line: #e2e1dc;
  --track: #eef0f2; --accent: #23679b; --hot: #fff; --bad: #b3261e; --black: #2b323b; --edge: #a9afb6 }
@media (prefers-color-scheme: dark) {
  :root { --page: #111519; --card: #1b2128; --ink: #e7eaee; --soft: #9ba6b2; --line: #2e3741;
    --track: #252d36; --accent: #72b4e6; --hot: #0c1116; --bad: #ff9b91; --black: #080a0d; --edge: #56616d }
}
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 72rem; padding: 2rem clamp(.75rem, 3vw, 2rem); background: var(--page);
  color: var(--ink); font: 15px/1.45 -apple-system, "Segoe UI", Inter, Roboto, system-ui, sans-serif;
  overflow-wrap: anywhere;
  -webkit-text-size-adjust: 100%; print-color-adjust: exact }
h1 { margin: 0; font-size: clamp(1.6rem, 4vw, 2.2rem); line-height: 1.15; letter-spacing: -.02em }
h2 { margin: 2.2rem 0 .8rem; font-size: 1.3rem; letter-spacing: -.01em }
h3 { margin: 0; font-size: 1rem }
p { margin: 0 }
i, b { font-style: normal }
code { font: .85em ui-monospace, Menlo, Consolas, monospace }
header p { margin-top: .3rem; color: var(--soft); font-size: 1.05rem }
header .warning, .fault code { color: var(--bad) }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-top: .8rem }
a { color: var(--accent); text-decoration: none }
a:hover { text-decoration: underline }
footer, .note { color: var(--soft); font-size: .85rem }
footer { margin-top: 2.5rem }

.cards, .figures { display: flex; flex-wrap: wrap; gap: .9rem }
.card, .figures div { min-width: 0; padding: 1rem 1.1rem; background: var(--card);
  border: 1px solid var(--line);
  border-radius: .6rem; break-inside: avoid }
.card { flex: 1 1 24rem; display: flex; flex-direction: column; gap: .7rem }
.cards + .cards { margin-top: .9rem }
.roomy .card { flex-basis: 32rem }
.card.wide { flex-basis: 100% }
.card h3 + .note { margin-top: -.6rem }
.figures { margin: 1.4rem 0 0 }
.figures div { flex: 1 1 9rem; padding-block: .75rem }
dt { color: var(--soft); font-size: .85rem }
dd { margin: 0; font-size: 1.55rem; font-weight: 650; letter-spacing: -.02em; white-space: nowrap }

table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem 0 .3rem .9rem; text-align: right; white-space: nowrap }
th:first-child, td:first-child { padding-left: 0 }
/* A shade at the right edge, which the card's colour covers once there is no more to scroll to. */
.scroll { overflow-x: auto;
  background: linear-gradient(to left, var(--card) 60%, transparent) right / 3rem 100% local,
  linear-gradient(to left, var(--line), transparent) right / 1rem 100% scroll; background-repeat: no-repeat }
.sheet th { color: var(--soft); font-size: .8rem; font-weight: 600 }
.sheet th::first-letter { text-transform: uppercase }
.sheet td { border-top: 1px solid var(--line) }
.sheet .label { text-align: left }
.sheet .long { min-width: 8rem; white-space: normal }
.sheet .part td { padding-block: 0 .2rem; border: 0; color: var(--soft) }
.sheet .part .label { padding-left: 1rem }
.sheet .results { width: 22%; min-width: 8.5rem }
.bars th { width: 9.5rem; font-weight: 400; text-align: left; white-space: normal }
.bars td { width: 1% }
.bars td:last-child { min-width: 4rem; color: var(--soft) }
.bars .bar { width: auto; min-width: 4rem }
.bar div, .bar i { display: block; height: .65rem; border-radius: .2rem; background: var(--track) }
.bar i { min-width: 2px; background: var(--accent) }

.split { display: flex; overflow: hidden; border: 1px solid var(--edge); border-radius: .25rem;
  font-size: .72rem;
  line-height: 1.05rem; text-align: center }
.split i { flex: auto; white-space: nowrap; min-height: 1.05rem }
.card > .split { font-size: 1rem; font-weight: 600; line-height: 2.2rem; border-radius: .4rem }
.split .white, .legend .white { background: #fbfaf6; color: #1c232b }
.split .drawn, .legend .drawn { background: #a3acb6; color: #14191f }
.split .black, .legend .black { background: var(--black); color: #f0f2f4 }
.split.own .white { background: var(--accent); color: var(--hot) }
.split.own .black { background: #e9b38f; color: #2a1708 }
.legend { display: flex; justify-content: center; gap: 1rem; margin-top: -.3rem; color: var(--soft);
  font-size: .8rem }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem;
  border: 1px solid var(--edge);
  border-radius: 2px }

.chart { position: relative; flex: 1; min-height: 8.5rem; margin: .5rem .6rem 1.4rem 2.6rem;
  color: var(--soft);
  font-size: .75rem }
.scale, .columns { position: absolute; inset: 0; display: flex }
.scale { flex-direction: column; justify-content: space-between }
.scale div { position: relative; border-top: 1px solid var(--line) }
.chart span { position: absolute; white-space: nowrap }
.scale span { right: calc(100% + .4rem); transform: translateY(-50%) }
.columns div { position: relative; flex: 1 }
.columns i { position: absolute; inset: auto 8% 0; max-width: 4rem; min-height: 1px; margin: auto;
  border-radius: 2px 2px 0 0; background: var(--accent) }
.columns div:hover i { background: var(--ink) }
.columns span { top: calc(100% + .25rem); left: 50%; transform: translateX(-50%) }

.maps { position: relative; display: flex; flex-wrap: wrap; justify-content: center; gap: .3rem }
.maps input { position: absolute; opacity: 0 }
.maps label { padding: .25rem .55rem; border-radius: 1rem; background: var(--track); font-size: .8rem;
  cursor: pointer }
.maps :checked + label { background: var(--accent); color: var(--hot) }
.maps :focus-visible + label { outline: 2px solid var(--ink) }
.heat { display: none; order: 1; flex: 0 0 100%; grid-template-columns: 1rem repeat(8, minmax(0, 3.2rem));
  gap: 2px;
  justify-content: center; min-width: 0; margin-top: .5rem; font-size: .72rem }
.maps :checked + label + .heat { display: grid }
.heat > * { display: grid; place-items: center; white-space: nowrap }
.heat b { color: var(--soft); font-weight: 400 }
.heat i { aspect-ratio: 1; border-radius: 2px;
  background: color-mix(in oklab, var(--accent) var(--v), var(--track)) }
.heat .hot { color: var(--hot) }

svg { display: block; width: 100%; max-width: 21rem; height: auto; border-radius: .3rem }
.fault .last-move { fill: #2f86d0; fill-opacity: .75 }
.card.position { flex: 1 1 16rem; align-items: center }
.position + .card { flex: 9 1 36rem }
.faults { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr));
  gap: 1.4rem }
.fault { margin: 0; font-size: .9rem }
.fault svg { margin-bottom: .6rem }

@media (max-width: 30rem) {
  body { padding-top: 1.2rem }
  .cards, .figures { gap: .6rem }
  .card, .figures div { padding-inline: .8rem }
  th, td { padding-left: .6rem }
  .bars th { width: 8.6rem }
  .fault svg { max-width: 17rem }
  .bars td:last-child, .bars .bar { min-width: 3.2rem }
  .sheet .results { min-width: 5rem }
  .sheet .split i { font-size: 0; min-height: .9rem }
  .sheet { font-size: .85rem }
}
)css";

}  // namespace pgnkit::stats
