// pgnkit._core. pgnkit/_core.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include "chess/fen.h"
#include "io/listing.h"
#include "io/names.h"
#include "io/output.h"
#include "python/game.h"
#include "python/jobs.h"
#include "python/table.h"
#include "stats/text_files.h"
#include "text/encoding.h"

namespace pgnkit::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

class GilRelease {
 public:
  GilRelease() = default;
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease() {
    // Before 3.14, Python ends a daemon thread that asks for the GIL during exit by unwinding it, which
    // would abort the process from here. The thread waits for the exit instead.
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) ::pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

using WithoutGil = nb::call_guard<GilRelease>;
using Strings = std::vector<std::string>;

// File names are bytes, which need not be UTF-8.
std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }
Strings strings_of(const std::vector<nb::bytes>& paths) {
  Strings strings;
  strings.reserve(paths.size());
  for (const nb::bytes& path : paths) strings.emplace_back(view_of(path));
  return strings;
}

void translate_errors(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const io::Error& error) {
    PyErr_SetString(PyExc_OSError, text::printable(error.what()).c_str());
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, text::to_utf8(error.what()).c_str());
  }
}

nb::object to_python(Event event) {
  struct {
    nb::object operator()(std::monostate /*nothing yet*/) const { return nb::none(); }
    nb::object operator()(Array& batch) const {
      return nb::capsule(batch.release(), "arrow_array",
                         [](void* array) noexcept { ArrayDeleter{}(static_cast<ArrowArray*>(array)); });
    }
    nb::object operator()(Failure& failure) const { return nb::cast(std::move(failure)); }
    nb::object operator()(Request& request) const { return nb::cast(std::move(request)); }
    nb::object operator()(Finished& finished) const { return nb::cast(std::move(finished)); }
  } const convert;
  return std::visit(convert, event);
}

void bind_runs(nb::module_& module) {
  nb::class_<Failure>(module, "Failure")
      .def_prop_ro("source", [](const Failure& failure) { return bytes_of(failure.source); })
      .def_prop_ro("cause", [](const Failure& failure) { return text::printable(failure.cause); });
  nb::class_<Request>(module, "Request")
      .def_prop_ro("source", [](const Request& request) { return bytes_of(request.source); })
      .def_ro("offset", &Request::byte_offset)
      .def_ro("size", &Request::size);
  nb::class_<Finished>(module, "Finished").def_ro("result", &Finished::result);

  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def("add_local",
           [](Options& options, const nb::bytes& name) { options.inputs.emplace_back(view_of(name)); })
      .def("add_remote",
           [](Options& options, const nb::bytes& name, std::uint64_t size,
              std::vector<std::uint64_t> frame_offsets) {
             options.remotes[options.inputs.emplace_back(view_of(name))] = {size, std::move(frame_offsets)};
           })
      .def_rw("where", &Options::where)
      .def_rw("allow", &Options::allow)
      .def_rw("deny", &Options::deny)
      .def_rw("encoding", &Options::encoding)
      .def_rw("piece_letters", &Options::piece_letters)
      .def_rw("strict", &Options::strict)
      .def_rw("audit", &Options::audit)
      .def_rw("threads", &Options::threads)
      .def_rw("shard", &Options::shard)
      .def("validate", [](const Options& options) { reading_for(options); });

  nb::class_<Run::Job>(module, "Job");  // NOLINT(bugprone-unused-raii)
  nb::class_<Run>(module, "Run")
      .def("__init__", [](Run* run, const Options& options,
                          const Run::Job& job) { new (run) Run(reading_for(options), options.remotes, job); })
      .def("next",
           [](Run& run, int milliseconds) {
             Event event;
             {
               const GilRelease released;
               event = run.next(std::chrono::milliseconds(milliseconds));
             }
             return to_python(std::move(event));
           })
      .def("answer", [](Run& run, const nb::bytes& bytes) { run.answer(view_of(bytes)); })
      .def("refuse", &Run::refuse)
      .def("progress", &Run::progress)
      .def("stop", &Run::stop, WithoutGil());
}

void bind_jobs(nb::module_& module) {
  nb::class_<TableColumn>(module, "Column")
      .def_ro("name", &TableColumn::name)
      .def_prop_ro("type", [](const TableColumn& column) { return name(column.type); })
      .def_ro("is_list", &TableColumn::is_list)
      .def_ro("description", &TableColumn::description);
  module.def("known_columns", [](std::string_view rows) { return known_columns(rows_named(rows)); });
  module.def(
      "chosen_columns",
      [](std::string_view rows, const std::optional<Strings>& names) {
        return Layout(rows_named(rows), names).columns;
      },
      "rows"_a, "names"_a.none());
  module.def("table_job", [](std::string_view rows, const Strings& names, bool codes_moves) {
    Layout layout(rows_named(rows), names);
    layout.codes_moves = codes_moves;
    return table_job(std::move(layout));
  });
  module.def("frames_job", frames_job);
  module.def("check_job", check_job);
  module.def("stats_job", stats_job, WithoutGil());
  module.def("merge_stats", merge_stats, "parts"_a, "top"_a.none(), "min_games"_a, WithoutGil());
}

void bind_files(nb::module_& module) {
  module.def("list_inputs", [](const nb::bytes& path) {
    nb::list found;
    for (const io::Input& input : io::list_inputs(strings_of({path}), io::pgn_extensions()))
      found.append(nb::make_tuple(bytes_of(input.path), input.size, input.failure));
    return found;
  });
  module.def("read_texts", [](const std::vector<nb::bytes>& paths, const std::string& extension) {
    Strings texts;
    stats::for_each_text(strings_of(paths), extension,
                         [&](std::string& text) { texts.push_back(text::to_utf8(text)); });
    return texts;
  });
  module.def("is_pgn_name", [](std::string_view path) { return io::is_wanted(path, io::pgn_extensions()); });
  module.def("printable", [](const nb::bytes& bytes) { return text::printable(view_of(bytes)); });

  nb::class_<io::Output>(module, "Output")
      .def("__init__",
           [](io::Output* output, const nb::bytes& path, const std::vector<nb::bytes>& inputs) {
             new (output) io::Output(std::string(view_of(path)), strings_of(inputs));
           })
      .def("write",
           [](io::Output& output, const nb::bytes& bytes) {
             const std::string_view view = view_of(bytes);
             const GilRelease released;
             output.write(view);
           })
      .def("commit", &io::Output::commit, WithoutGil())
      .def("commit_partial", [](io::Output& output) { return bytes_of(output.commit_partial()); })
      .def("is_terminal", &io::Output::is_terminal);
}

void bind_games(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def(nb::init<std::string_view, bool>())
      .def("after", &Game::after)
      .def("fen", [](const Game& game) { return chess::to_fen(game.position()); })
      .def("start_fen", [](const Game& game) { return chess::to_fen(game.history().start); })
      .def("chess960", [](const Game& game) { return game.history().variant == chess::Variant::chess960; })
      .def("turn", [](const Game& game) { return name(game.position().turn()); })
      .def("played", &Game::played)
      .def("legal_moves", &Game::legal_moves)
      .def("svg", &Game::svg)
      .def("inspection", &Game::inspection_as_json, WithoutGil());
}

}  // namespace
}  // namespace pgnkit::python

NB_MODULE(_core, module) {  // NOLINT
  using namespace pgnkit::python;
  // A reader that is still open at exit is no leak worth a message.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_errors);
  module.attr("version") = PGNKIT_VERSION;
  bind_runs(module);
  bind_jobs(module);
  bind_files(module);
  bind_games(module);
}
