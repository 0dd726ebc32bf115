"""Where `tiltyard` starts. So does each worker of the odds pool, which is why nothing is imported up here."""

from multiprocessing import freeze_support


def main() -> None:
    freeze_support()  # in the bundle, a worker goes no further than this

    from desktop_app.cli import app

    app.main()


if __name__ == "__main__":
    main()
