"""`ecscript studio`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ecscript.cli.options import BaseUrl, Model


def studio(
    runs: Annotated[Path, Option(help="The folder that holds the runs.")] = Path("runs"),
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="Default: 8737, or any free one if that is taken."),
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
) -> None:
    """Write, read and print scripts in your browser."""
    import threading
    import webbrowser

    from ecscript.studio.server import Server
    from ecscript.studio.workshop import Workshop

    server = Server(Workshop(runs, model=model, base_url=base_url), port)
    print(f"The studio is at {server.url}", flush=True)
    print("Keep this window open while you work. Ctrl-C here stops the studio.", flush=True)
    if browser:
        # A browser in the terminal would not return, and the page would never be served.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
