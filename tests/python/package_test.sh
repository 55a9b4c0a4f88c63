#!/usr/bin/env bash
# Builds a wheel from a copy of the sources, installs it, removes the copy, and runs pytest on what is installed.
# shellcheck source=../support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

test_the_wheel_passes_pytest() {
    local python=${PYTHON:-python3}
    [[ ${CFLAGS:-} != *-fsanitize* ]] || skip "Python cannot load a sanitized library"
    "$python" -c 'import numpy, pytest, setuptools, wheel, pip' 2>/dev/null || skip "NumPy, pytest or pip is missing"
    mkdir source
    cp -r "$SOURCE_DIR"/{LICENSE,MANIFEST.in,README.md,configure.ac,pyproject.toml,setup.py,include,pdb,python,src} source
    chmod -R u+w source
    "$python" -m pip wheel --quiet --no-build-isolation --no-deps --no-index ./source
    rm -r source
    "$python" -m pip install --quiet --no-deps --no-index --target site npdb-*.whl 2>&1
    expect_equal "$(ldd site/npdb/_libnpdb*.so | grep -cE 'glib|yaml|libnpdb\.so')" 0
    PYTHONPATH=site "$python" -B -m pytest -q -p no:cacheprovider "$SOURCE_DIR/tests/python"
}

run_tests
