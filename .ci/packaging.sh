# What .ci/python, release and install share: Python's tools on the path, and one cache of builds.

tools=${WAZIR_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/wazir-tools}
venv=$tools/python-venv
requirements=bindings/python/tests/requirements.txt

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

export PIP_DISABLE_PIP_VERSION_CHECK=1
if ! cmp -s $requirements "$venv/installed"; then
    step python3 -m venv "$venv"
    step "$venv/bin/pip" install --quiet --requirement $requirements
    cp $requirements "$venv/installed"
fi
export PATH=$venv/bin:$PATH

# These scripts build the code five times, and test its packaging, not its speed.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
export CARGO_TARGET_DIR=$PWD/target/packaging
