import re
import socket
import subprocess

import httpx
import pytest

from ecscript import InputError
from ecscript.studio import routes, server
from ecscript.studio.app import STATIC
from ecscript.studio.guards import MAX_FORM_BYTES, MAX_UPLOAD_BYTES
from tests.helpers import COMMAND


def test_every_route_needs_this_launchs_token(launch):
    studio, other = launch(), launch()
    asked = [(method, route.path) for route in routes.router.routes for method in route.methods]
    assert len(asked) > 15
    for method, path in asked:
        for token in ("", "Bearer null", f"Bearer {other.server.token}", "Bearer é".encode()):
            url = studio.server.origin + re.sub(r"{\w+}", "x", path)
            assert (
                studio.http.request(method, url, headers={"Authorization": token}).status_code
                == 401
            )


def test_another_host_or_origin_is_refused_even_with_the_token(studio):
    port = studio.port
    for headers in (
        {"Host": f"rebound.invalid:{port}"},
        {"Host": f"127.0.0.1:{port + 1}"},
        {"Origin": "http://site.invalid"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ):
        for url in ("studio", studio.server.origin):
            assert studio.http.get(url, headers=headers).status_code == 403, headers
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert studio.http.get("studio", headers=own).status_code == 200


def test_the_page_has_a_strict_policy_and_names_no_other_host(studio):
    page = httpx.get(studio.server.url, trust_env=False)
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert studio.server.token not in page.text and "set-cookie" not in page.headers
    for path in ("docs", "redoc", "openapi.json"):
        assert studio.http.get(f"{studio.server.origin}/{path}").status_code == 404
    files = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.*"))
    assert set(re.findall(r"https?://[^\"]+", files)) == {"http://www.w3.org/2000/svg"}


def test_a_name_cannot_lead_out_of_the_runs(studio, write, tmp_path):
    outside = write(out=tmp_path / "outside").folder
    (studio.runs / "link").symlink_to(outside)
    for name in ("link", "%2E%2E", "..%2Foutside", "..%5Coutside", "%00", "x" * 500):
        assert studio.http.get(f"runs/{name}").status_code == 404, name
        assert studio.http.delete(f"runs/{name}").status_code == 404, name
    assert studio.http.put("forms/..%2Fx", json={}).status_code == 404
    assert studio.http.get(f"{studio.server.origin}/static/%2E%2E/app.py").status_code == 404
    assert studio.send("GET", "runs") == [] and (outside / "run.json").exists()


def test_bodies_past_their_limits_are_refused(studio):
    too_long = studio.http.post("draft?name=a.txt", content=b"x" * (MAX_UPLOAD_BYTES + 1))
    unannounced = studio.http.post(
        "draft?name=a.txt", content=iter([b"x" * MAX_UPLOAD_BYTES, b"x"])
    )
    form = studio.http.put("forms/brief", json={"premise": "x" * MAX_FORM_BYTES})
    assert [r.status_code for r in (too_long, unannounced, form)] == [413] * 3
    within = studio.http.post("draft?name=a.txt", content=b" " * (MAX_FORM_BYTES + 1))
    assert "it is empty" in within.json()["message"]


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(launch, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with pytest.raises(InputError, match=f"Port {port} is taken"):
            launch(port=port)
        other = launch(port=None)
    assert other.port != port and other.server._socket.getsockname()[0] == "127.0.0.1"


def test_the_command_serves_the_address_that_it_prints(tmp_path):
    command = [*COMMAND, "studio", "--port", "0", "--no-browser", "--runs", "mine"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = httpx.URL(process.stdout.readline().split()[-1])
            headers = {"Authorization": f"Bearer {url.params['token']}"}
            about = httpx.get(url.join("/api/studio"), headers=headers, trust_env=False, timeout=60)
        finally:
            process.terminate()
    assert about.json()["folder"] == str(tmp_path / "mine")
    assert about.json()["model"]["place"] == "embedded"
