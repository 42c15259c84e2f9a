#!/usr/bin/env bash
# Puts the editors under test in the folder given, and makes sure there is a Chromium.
set -euo pipefail

prefix="$PWD/$1"
packages=(code-server=4.114 nvim=0.12 helix=25.07 tmux)

if [ "$(cat "$prefix/installed" 2>/dev/null)" != "${packages[*]}" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "The editor tests fetch the editors with micromamba. Install it and put it on PATH." >&2
        exit 1
    fi
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        "${packages[@]}"
    echo "${packages[*]}" >"$prefix/installed"
fi

if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
    if [ -n "${CHROMIUM:-}" ] || [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
        echo "The VS Code tests need Chromium. Install it (on Debian: sudo apt install chromium)," >&2
        echo "or set CHROMIUM to the path of Chromium or Chrome." >&2
        exit 1
    fi
    export DEBIAN_FRONTEND=noninteractive
    apt=(apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
