"""Run the installed `lanista` command against a loopback Discord: launch.py PORT ARGUMENTS..."""

import sys

import discord
import yarl

from bot.cli import main


def stay_on_loopback(event, arguments):
    host = arguments[0] if event == "socket.getaddrinfo" else None
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "127.0.0.1"):
        raise RuntimeError(f"refusing to reach {host}")


if __name__ == "__main__":
    sys.addaudithook(stay_on_loopback)
    port = sys.argv.pop(1)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    main()
