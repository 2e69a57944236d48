"""Pai Gow Poker: split seven cards into two hands, and beat both of the dealer's."""
