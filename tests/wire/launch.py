"""Run the installed `lanista` command against a loopback Discord: launch.py PORT ARGUMENTS..."""

import sys

import discord
import yarl


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "127.0.0.1"):
        raise RuntimeError(f"refusing to reach {host}")


def point_at_loopback():
    sys.addaudithook(stay_on_loopback)
    port = sys.argv.pop(1)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    point_at_loopback()
    main()
