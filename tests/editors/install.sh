#!/usr/bin/env bash
# Puts the editors under test in the folder given, and makes sure of Chromium and Emacs.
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

can_install() {
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null
}

missing=()
if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
    if [ -n "${CHROMIUM:-}" ] || ! can_install; then
        echo "The VS Code tests need Chromium. Install it (on Debian: sudo apt install chromium)," >&2
        echo "or set CHROMIUM to the path of Chromium or Chrome." >&2
        exit 1
    fi
    missing+=(chromium fonts-dejavu-core)
fi

if ! emacs --batch --eval "(progn (require 'eglot) (require 'company))" >/dev/null 2>&1; then
    if ! can_install; then
        echo "The Emacs tests need Emacs with Eglot and company installed for all users" >&2
        echo "(on Debian: sudo apt install emacs-nox elpa-eglot elpa-company)." >&2
        exit 1
    fi
    missing+=(emacs-nox elpa-eglot elpa-company)
fi

if [ ${#missing[@]} -gt 0 ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt=(apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
fi
