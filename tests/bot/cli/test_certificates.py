import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from threading import Thread

import pytest


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
def test_a_certificate_that_cannot_be_checked_gets_the_steps(lanista, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=loopback -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    with context.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True) as server:

        def shake_hands():
            with suppress(OSError):
                server.accept()

        Thread(target=shake_hands, daemon=True).start()
        monkeypatch.setattr("discord.http.Route.BASE", f"https://127.0.0.1:{server.getsockname()[1]}/api")
        monkeypatch.setattr("discord.utils.setup_logging", lambda: None)
        assert "Install Certificates.command" in lanista("run", fails=True)
