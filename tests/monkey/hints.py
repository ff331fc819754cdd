"""What the command tree cannot tell the monkey. A new command needs a row only if guesses fail it."""

# How often a command is run, where that is not `USUAL_WEIGHT`. Slow and destructive ones are rare.
USUAL_WEIGHT = 3
WEIGHTS = {
    "attack": 14,
    "cast": 8,
    "move": 6,
    "act": 8,
    "gm set": 16,
    "character set": 12,
    "encounter next": 10,
    "encounter end": 1,
    "encounter leave": 1,
    "encounter odds": 0.2,
    **{f"encounter {verb}": 0.3 for verb in ("prepare", "list", "delete")},
    "campaign delete": 0.5,
    "character delete": 1,
    "privacy delete": 0.5,
    **{f"map {verb}": 0.4 for verb in ("import", "draw", "show", "list", "delete")},
    **{f"npc {verb}": 0.6 for verb in ("create", "show", "set", "list", "delete")},
    **{f"shop {verb}": 1 for verb in ("list", "buy", "sell", "stock", "open")},
    **{f"adventure {verb}": 1 for verb in ("import", "export", "list", "delete", "end")},
    "shop close": 0.3,
    "say": 1,
    "journal": 1,
    "oracle": 0.5,
    "odds": 1,
    "help": 0.5,
}

# The commands that the GM mostly runs, by how their names begin.
FOR_THE_GM = (
    "gm",
    "campaign",
    "map",
    *(f"shop {verb}" for verb in ("stock", "open", "close")),
    *(f"npc {verb}" for verb in ("create", "set", "delete")),
    *(f"encounter {verb}" for verb in ("start", "add", "begin", "next", "undo", "end", "odds")),
    *(f"encounter {verb}" for verb in ("prepare", "save", "list", "delete")),
)

NAMES = ["Brunna", "Wren", "Zoë", "Orc 2", "Al", "O'Neil, Jr.", "everyone", "12", "**@everyone**", "李雷"]
NUMBERS = ["0", "1", "2", "3", "12", "18", "60", "100", "+2", "-2", "-1", "999", "10000", "1000000", "1.5"]
BOUNDS = [str(sign * size) for size in (10**6, 10**7, 10**9, 2**31, 2**63, 10**30) for sign in (1, -1)]
DICE = ["1d20+5", "4d6kh3", "d100<=45", "1d20+5>=15 adv", "2d6!", "1d8+3 slashing", "100d6", "1d0", "1d6/0"]
PLACES = ["C4", "G6", "to H6", "A1", "ZZ99", "the doorway", "behind the gate"]
AWKWARD = [
    *BOUNDS,
    *(
        "-",
        ",",
        "=1+1",
        "<@1>",
        "`",
        "_*~|\\",
        "a:b|c;d",
        "\u200b",
        "ß İ ﬃ",
        "🗡️",
        "nan",
        "1e9",
        "²",
        "+999999",
    ),
    *(letters * 2000 for letters in ("W", "*", "a ", "9", "🐉")),
]

# Values for an option, by "command option" or else by the option's name. Its own suggestions are used too.
VALUES = {
    "name": NAMES,
    "value": [
        *NUMBERS,
        *NUMBERS,
        *BOUNDS,
        *DICE[:3],
        "yes",
        "no",
        "-",
        "-prone",
        "+1000000",
        "10, -20",
        "H6",
    ],
    "dice": ["1", "20", "100", "41 17", "3 4", "1 1 1", "20 20 6"],
    "roll dice": DICE,
    "odds dice": DICE,
    "gm damage roll": DICE,
    "macro save dice": DICE,
    "damage": [*NUMBERS, "4d10+2"],
    "duration": ["8h", "2 days", "3 weeks", "10 minutes", "52 weeks", "9999 weeks"],
    "where": ["10, -20", "0, 0", "5000, 5000", "-99999, 99999", *PLACES],
    "ground": ["corridor", "crypt", "cave", "ford", "tavern"],
    "fight scenario": ["mml-party", "osr-party", "third-party"],
    "use item": ["Bandages", "Healing draught", "Rope", "Torch"],
    "act what": ["open", "close", "guard", "drag", "flee"],
    "act detail": ["party", "here", *PLACES],
    "table roll name": ["Treasure", "Road encounters", "Weather", *NAMES],
    "map draw name": ["ford", "Cellar", *NAMES],
    "item": ["rope", "arrows", "dagger", "shield"],
    "character item name": ["rope", "arrows", "dagger", "shield"],
    "stats": ["strength=14", "strength=1", "level=20", "hp=1", "hp=1000000", "armour=mail", "strength=999"],
}

# How often an optional option is given, where that is not `USUAL_CHANCE`.
USUAL_CHANCE = 0.3
CHANCES = {
    "amount": 0.8,
    "as": 0.1,
    "count": 0.2,
    "dice": 0.08,
    "duration": 0.1,
    "from": 0.1,
    "ground": 0.5,
    "how": 0.12,
    "like": 0.9,
    "stats": 0.2,
    "system": 0.05,
    "template": 0.8,
    "threat": 0.05,
    "xp": 0.7,
}

# Suggestions that are taken more often than others. Without these, few fighters would know a spell.
FAVOURITES = {"wizard", "warrior-wizard", "cleric", "witch", "pilgrim"}

# The command whose files an import reads.
SOURCES = {f"{kind} import": f"{kind} export" for kind in ("adventure", "campaign", "character")}
