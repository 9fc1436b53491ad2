# Set-up steps that the scripts share. Source this file; it never changes directory.
# No step reads stdin or writes stdout, which belong to the tool being run.
#
#   PGNKIT_BUILD_DIR   where to build (default: build/ in the repository)
#   PGNKIT_OPTIONS     CMake cache entries, such as "PGNKIT_WERROR=ON CMAKE_BUILD_TYPE=Debug"
# shellcheck shell=bash

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=${PGNKIT_BUILD_DIR:-$root/build}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
venv=$build_dir/venv

say() { printf 'pgnkit: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# In `scripts/run A | scripts/run B`, both ends would install and build at once.
lock_build_dir() {
  mkdir -p "$build_dir"
  exec 9>"$build_dir/.setup-lock"
  if command -v flock >/dev/null; then flock 9; fi
}

unlock_build_dir() { exec 9>&-; }

packages_in() {
  awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) if (!seen[$i]++) print $i }' \
    "$root/scripts/packages.txt"
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  local install=("${apt[@]}" install --yes --no-install-recommends "$@")

  say "installing with apt-get: $*"
  # The package index may be absent, which a dry run shows, or stale, which only a download shows.
  if apt-get install --dry-run "$@" &>/dev/null && "${install[@]}"; then return; fi
  "${apt[@]}" update || say "apt-get update failed; trying with the index as it is"
  "${install[@]}" || die "could not install: $*"
} </dev/null >&2

# need_packages GROUP...: see packages.txt.
need_packages() {
  local package installed wanted=() missing=()
  while read -r package; do wanted+=("$package"); done < <(packages_in "$@")

  if [[ ! -f /etc/debian_version ]]; then
    # Other systems name their packages differently, so try, and give the list if that fails.
    needed_elsewhere=${wanted[*]}
    trap '(($? == 0)) || say "this needs the equivalents of these Debian packages: $needed_elsewhere"' EXIT
    return
  fi

  installed=$(dpkg-query --show --showformat '${Package}=${db:Status-Status} ' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ " $installed" == *" $package=installed "* ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}

# need_python_packages FILE: installs a requirements file, named from the repository's root, into $venv.
need_python_packages() {
  local requirements=$root/$1 stamp=$venv/.installed-${1//\//-}
  # The other requirements files take their pins from that of the tests.
  if [[ -x $venv/bin/python && $stamp -nt $requirements && $stamp -nt $root/tests/requirements.txt ]]; then
    return
  fi
  say "installing $1 into $venv"
  [[ -x $venv/bin/python && -x $venv/bin/pip ]] || python3 -m venv --clear "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$requirements"
  touch "$stamp"
} </dev/null >&2

is_configured_with() {
  local entry
  [[ -f $build_dir/build.ninja || -f $build_dir/Makefile ]] || return 1
  for entry; do
    [[ $(sed -n "s/^${entry%%=*}:[A-Z]*=//p" "$build_dir/CMakeCache.txt") == "${entry#*=}" ]] || return 1
  done
}

# configure [NAME=VALUE...]: entries that are not named keep their values, so that the scripts
# can take turns in one build directory without undoing each other's work.
configure() {
  local entry entries arguments=(-S "$root" -B "$build_dir" --log-level=WARNING)
  read -ra entries <<<"${PGNKIT_OPTIONS:-}"
  set -- ${entries[@]+"${entries[@]}"} "$@"
  if is_configured_with "$@"; then return; fi

  if [[ ! -f $build_dir/CMakeCache.txt ]]; then
    arguments+=(-DPGNKIT_TESTS=OFF)
    if command -v ninja >/dev/null; then arguments+=(-G Ninja); fi
    if command -v ccache >/dev/null; then arguments+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  for entry; do arguments+=("-D$entry"); done
  say "configuring $build_dir"
  cmake "${arguments[@]}" || die "CMake could not configure the build"
} </dev/null >&2

# configure_python REQUIREMENTS [NAME=VALUE...]: adds the Python package and pgn-parquet to the build.
# The Python in $venv then imports the package from there.
configure_python() {
  local site
  need_packages python
  need_python_packages "$1"
  configure PGNKIT_PYTHON=ON "Python_EXECUTABLE=$venv/bin/python" "${@:2}"
  for site in "$venv"/lib/python3*/site-packages; do echo "$build_dir/python" >"$site/pgnkit.pth"; done
}

# configure_for TOOL...: only pgn-parquet needs Python.
configure_for() {
  if [[ " $* " == *" pgn-parquet "* ]]; then configure_python scripts/requirements-python.txt; else configure; fi
}

# build TARGET...: prints nothing when they are up to date.
build() {
  local idle='Re-checking globbed directories|^ninja: no work to do|Built target '
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" --target "$@" |
    { grep --line-buffered -Ev "$idle" || true; } || die "the build failed"
} </dev/null >&2

run_unit_tests() {
  ctest --test-dir "$build_dir" --parallel "$(cores)" --output-on-failure --no-tests=error --progress
}
