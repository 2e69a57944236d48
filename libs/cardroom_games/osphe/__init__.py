"""Osphe: five-card stud with no limit, in which a player chooses one card to show."""
