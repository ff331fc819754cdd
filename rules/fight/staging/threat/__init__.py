"""How dangerous foes are, and how many of them make a fight easy, fair, hard or deadly.

`law` turns threats into a chance, `scales` finds the threat of any sheet, and `lineups` picks foes.
`fitting` makes the tables that ship, and it and `scales` learn from the fights in `trials`.
"""
