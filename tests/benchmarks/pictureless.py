"""Launch Lanista with its pictures left out, to measure rounds apart from them."""

from dataclasses import replace

from tests.wire.launch import point_at_loopback

if __name__ == "__main__":
    from bot.cli import main
    from bot.messaging import building

    prepare = building.prepare
    building.prepare = lambda message: prepare(replace(message, picture=None) if message.picture else message)
    point_at_loopback()
    main()
