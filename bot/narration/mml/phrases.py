"""What MML calls its orders, conditions, prompts and the notes on a receipt."""

from rules.mml.state import DODGE, HOLD_AIM, RETARGET, SECOND_ACTION

ORDERS: dict[str, tuple[str, dict[str, str]]] = {
    DODGE: (
        "Dodging",
        {
            "auto": "Ask if alone, else when free",
            "always": "Always",
            "never": "Never",
            "ask": "Ask me",
            "free": "Only when it is free",
        },
    ),
    HOLD_AIM: ("Attacked while aiming", {"defend": "Defend", "hold": "Hold the aim"}),
    SECOND_ACTION: (
        "Second action",
        {"repeat": "Press on", "defend": "Keep it for a defence", "ask": "Ask me"},
    ),
    RETARGET: (
        "If my target falls",
        {"nearest": "Turn on the nearest", "never": "Hold back", "ask": "Ask me"},
    ),
}
WENT_OUT = {
    "dead": "is killed",
    "mortally-wounded": "is mortally wounded",
    "unconscious": "is out cold",
    "stunned": "will not be up again soon",
    "paralysed": "is held fast",
    "asleep": "sleeps through the rest",
    "retching": "is too sick to fight",
    "crippled": "is too badly hurt to go on",
    "in-a-pit": "is stuck in the pit",
    "collapsed": "collapses from fatigue",
    "spent": "is too slowed by wounds and weariness to act",
}
CONDITIONS = {
    "prone": ("goes down", "is up again"),
    "in-a-pit": ("goes over the edge", "climbs out of the pit"),
    "stunned": ("is down, stunned{for}", "comes to"),
    "unconscious": ("is knocked senseless{for}", "wakes"),
    "surprised": ("is caught by surprise", ""),
    "winded": ("reels from the pain", ""),
    "reeling": ("", ""),
    "off-balance": ("is thrown off balance", ""),
    "fumbled": ("stumbles, and will lose the next action", ""),
    "watchful": ("", ""),
    "grappled": ("is caught in a hold", "is free of the hold"),
    "cannot-move": ("cannot move{for}", "can move again"),
    "blind": ("is struck blind{for}", "can see again"),
    "deaf": ("is deafened{for}", "can hear again"),
    "mute": ("is struck dumb{for}", "can speak again"),
    "weary": ("sags with weariness{for}", "is no longer weary"),
    "paralysed": ("goes rigid{for}", "can move again"),
    "asleep": ("falls asleep{for}", "wakes"),
    "retching": ("falls, retching", "stops retching"),
    "afraid": ("is gripped by dread{for}", "takes heart"),
    "reeking": ("reeks{for}", "no longer reeks"),
    "obscured": ("blurs{for}", "is plain to see"),
    "camouflaged": ("fades into the background{for}", "is plain to see"),
    "keen-sighted": ("sees the unseen{for}", "no longer sees the unseen"),
    "warded": ("is wrapped in a shimmering ward{for}", "is no longer warded"),
    "fireproof": ("is proof against small fires{for}", "can burn again"),
    "cloth-armoured": ("wears cloth as tough as an Elf’s{for}", "wears plain cloth again"),
    "enchanted": ("holds an enchanted weapon{for}", "holds a plain weapon again"),
    "springing": ("can leap like a frog{for}", "can no longer leap"),
}
NOTES = {
    "add-action": "Now add an action, or press **Just move**.",
    "equip-first": "Changing weapons takes an action, so the attack comes with the next one.",
    "ends-short": "Your move ends out of reach, unless they come to you.",
    "keeps-post": "You keep your post, and strike whoever has come in reach. To leave it, use `/move`.",
    "barred": "Another foe is in the way and will take the blow, which the odds include.",
    "closes": "You close to reach first.",
    "too-far": "That is too far to reach this round, unless they come to you. You will close in.",
    "unsteady": "At that pace it takes a Coordination check, which the odds include.",
    "stance-open": "Your defence is weaker for the whole round.",
    "stance-closed": "Your defence is stronger for the whole round.",
    "point-blank": "That is point-blank range.",
    "effective": "That is effective range.",
    "long": "That is long range.",
    "extreme": "That is extreme range.",
    "reload-first": "It has to be reloaded first, which takes your actions until it is done.",
    "strain": "Holding the draw takes a Strength check, or the arrow flies.",
    "muted": "With no voice, you leave out the spoken component.",
    "fumbled": "After your fumble, this action goes on recovering.",
    "drops-spell": "That gives up the spell you were casting.",
}
QUESTIONS: dict[str, str] = {
    DODGE: "is about to be hit. Dodge, or take it?",
    SECOND_ACTION: "has a second action. What is it?",
    RETARGET: "has lost the target. What now?",
}
CREATION = {
    "race": "Race",
    "sex": "Sex",
    "attributes": "Stature, and points for the other eight",
    "skills": "Skills: weapons and others, with points",
    "kit": "Weapons, shield and armour",
}
