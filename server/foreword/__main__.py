"""`python -m foreword`, for when the `foreword` program is not on PATH."""

from foreword.cli.main import main

if __name__ == "__main__":
    main()
