from tests.manual.commands import PAGE, manual


async def test_the_page_of_commands_is_current(table):
    assert PAGE.read_text("utf-8") == manual(table.bot.tree), "Run: python -m tests.manual.commands"
