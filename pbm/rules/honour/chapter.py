"""Honour is always in play. It has steps in the month's table, and no activities."""

from pbm.rules.chapter import Chapter

HONOUR = Chapter()
