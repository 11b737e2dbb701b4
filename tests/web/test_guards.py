"""Who may ask, and for how much."""

import html
import http.client
import re
import signal
import socket
import subprocess
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from keeper import KeeperError
from keeper.terminal.shell import main
from keeper.web import server
from tests.support import KEEPER

READS = ("/", "/state", "/offers", "/advice", "/step", "/chronicle", "/download/x", "/page.css")
READS += ("/static/play.js", "/static/manifest.json")
WRITES = ("/line", "/form", "/panel", "/upload", "/begin")


def test_every_request_needs_the_key_or_its_cookie(site):
    (cookie,) = site.client.cookies.jar
    assert site.key not in cookie.value
    opened = site.client.get(site.address)
    assert "HttpOnly" in opened.headers["set-cookie"]
    assert site.key not in opened.text
    assert site.client.get("/").status_code == 200
    site.client.cookies.clear()
    for wrong in {}, {"Cookie": f"{cookie.name}={site.key}"}:
        for method, paths in ("GET", READS), ("POST", WRITES):
            for path in paths:
                answer = site.client.request(method, path, params={"key": "é"}, headers=wrong)
                assert (answer.status_code, answer.headers.get("set-cookie")) == (403, None), path
                assert "Aldric" not in answer.text


def test_host_origin_size_and_form_are_checked(site):
    before = site.now["state"]
    note = {"line": "note In.", "state": before}
    for header, value in (
        ("Host", f"rebound.invalid:{site.port}"),
        ("Host", "127.0.0.1:1"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ):
        assert site.client.post("/line", json=note, headers={header: value}).status_code == 403
        assert site.client.get(site.address, headers={header: value}).status_code == 403
    assert site.client.post("/line", content=iter([b"{}"])).status_code == 411
    for body in b"", b"[1]", b'{"line": "note No state."}', b"\xff":
        assert site.client.post("/line", content=body).status_code == 400
    for path, length in ("/line", 1_000_001), ("/upload", 100_000_001):
        with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
            connection.request("POST", f"{path}?key={site.key}", headers={"Content-Length": length})
            assert connection.getresponse().status == 413
    assert site.client.get("/static/%2e%2e/app.py").status_code == 404
    del site.client.headers["Origin"]
    assert site.client.post("/line", json=note).status_code == 403
    assert site.now["state"] == before
    assert site.client.post("/line", params={"key": site.key}, json=note).json()["ok"]


def test_the_policy_is_strict_and_players_text_stays_text(site):
    markup = "<img src=x onerror=alert(1)>"
    site(
        f"note {markup}",
        f'add "{markup}" fighter',
        f'dungeon "{markup}"',
        f'fight "{markup}2" level=1',
    )
    page, chronicle = site.client.get("/"), site.client.get("/chronicle")
    panels = [site.panel(thing=each) for each in (("character", markup), ("note", "1"))]
    panels += [site.panel(form={"command": each}) for each in ("attack", "places", "history")]
    replies = site.send("<img>")["reply"], site("notes")["reply"]
    for text in page.text, chronicle.text, *replies, *panels:
        assert "&lt;img" in text
        assert "<img" not in text
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "sandbox" in chronicle.headers["content-security-policy"]
    assert not re.search(r'(src|href)="(?!/\w|#)', page.text)


def test_the_command_prints_its_address_first_and_stops_at_ctrl_c(terminal):
    with subprocess.Popen([*KEEPER, "web", "port=0"], stdout=subprocess.PIPE, text=True) as child:
        try:
            address = child.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[\w-]{22}", address)
            assert "Aldric" in httpx.get(address, trust_env=False, verify=False).text
        finally:
            child.send_signal(signal.SIGINT)
    assert child.returncode == 0


def test_bad_options_and_a_busy_port_say_what_to_type(capsys):
    for option in "port=65536", "port=", "port=²", "wan":
        assert main(["web", option]) == 2
        assert "port=" in capsys.readouterr().err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["web", f"port={taken.getsockname()[1]}"]) == 1
    assert "keeper web port=0" in capsys.readouterr().err


def test_lan_prints_a_code_and_a_warning(monkeypatch, capsys):
    ips = [
        SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.5")
    ]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    server.announce(server.lan_addresses(), 8642, "k" * 22)
    printed = capsys.readouterr().out
    assert printed.startswith("http://192.168.1.5:8642/?key=k")
    assert "▄" in printed
    assert "not encrypted" in printed
    assert len(printed.splitlines()) < 24
    del ips[1:]
    with pytest.raises(KeeperError, match="no network"):
        server.lan_addresses()


def test_the_page_keeps_the_worlds_secrets(site, terminal):
    site("world new")
    shown = html.unescape(site.client.get("/").text + site.client.get("/chronicle").text)
    terminal.run("world reveal")
    secrets = terminal.run("yes").data
    assert secrets["villain"] not in shown
    assert secrets["seat"] not in shown
