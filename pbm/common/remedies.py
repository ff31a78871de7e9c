"""What the GM can do next, and how each of his three doors puts it."""

from enum import Enum, IntEnum, unique


class Door(IntEnum):
    """A way in for the GM. Its number is the place of its words in a remedy."""

    SHELL, MAIL, DESK = range(3)


@unique
class Remedy(Enum):
    """A next step, worded for each door. A door that cannot take it names the command."""

    SEE_LETTERS = (
        "`pbm letters list --all` shows them.",
        '"Status" lists those that wait.',
        "The Letters page lists them.",
    )
    LET_IN = (
        "Let it into the month under review with `pbm letters accept {number} --this-month`.",
        'Let it into the month under review with "Accept {number} this month".',
        "Open it on the Letters page, and let it into the month under review.",
    )
    NAME_WRITER = (
        "Name him: `pbm letters accept {number} --as WHO`.",
        'Name him: "Accept {number} as WHO".',
        "Choose him on the letter's page.",
    )
    NAME_NEWCOMER = (
        'Name the new man yourself: `pbm letters accept {number} --set name="Jean Valcourt"`.',
        'Name the new man yourself: "Accept {number} name=Jean Valcourt".',
        "Give the new man a name on the letter's page.",
    )
    GIVE_ORDERS = (
        "Give any other with `pbm orders WHO --set`.",
        'Give any other under "Orders WHO".',
        "Give any other on the man's own page.",
    )
    EXPORT_NEXT_MONTH = (
        "During review, the one to edit is from `pbm roster export --next-month`.",
        "During review, the one to edit is from `pbm roster export --next-month`.",
        "During review, the one to edit is the first download on the Roster page.",
    )
    EXPORT_THIS_MONTH = (
        "For the month under review, the one to edit is from a plain `pbm roster export`.",
        "For the month under review, the one to edit is from a plain `pbm roster export`.",
        "For the month under review, download the roster as that month began.",
    )
    SEE_RULINGS = (
        "`pbm rule list` shows those that do; one on a published month needs `pbm reopen` first.",
        'The draft lists those that do; one on a published month needs "Reopen" first.',
        "The Draft page lists those that do; a published month must be taken back first.",
    )
    REOPEN = (
        "Or take last month back with `pbm reopen`.",
        'Or take last month back with "Reopen".',
        "Or take last month back, on the Month page.",
    )
    RESOLVE = (
        "`pbm resolve`, or the next run, makes a new draft.",
        "",  # The run that reads his letter makes one, and the answer says so at its head.
        "Resolve the month for a new draft, or leave that to the next run.",
    )
    SEE_DEADLINE = (
        "`pbm status` shows the first deadline.",
        '"Status" shows the first deadline.',
        "The Month page shows the first deadline.",
    )
    MOVE_DEADLINE = (
        "Wait, or move the deadline with `pbm deadline set`.",
        'Wait, or move it with "Deadline" and a time.',
        "Wait, or move the deadline on the Month page.",
    )
    MOVE_ANYWAY = (
        "If you mean it, run `pbm deadline set {time} --yes`.",
        'If you mean it, send "Deadline {time} anyway".',
        "",  # It has a button.
    )
    PAUSE = (
        "`pbm deadline pause` stops it.",
        '"Deadline pause" stops it.',
        "Stop it on the Month page.",
    )
    RESUME = (
        "`pbm deadline resume` starts it.",
        '"Deadline resume" starts it.',
        "Start it on the Month page.",
    )
    SEE_OUTBOX = (
        "`pbm outbox list` shows what waits, and what was refused.",
        '"Resend" alone sends all that was refused.',
        "The Outbox page shows what waits, and what was refused.",
    )
    RELEASE = (
        "`pbm outbox release` sends it at once.",
        "A later run tries it again; `pbm outbox release` sends it at once.",
        "Send it at once from the Outbox page.",
    )
    END_HOLD = (
        "Run `pbm outbox release` or `pbm outbox drop`.",
        "Run `pbm outbox release` or `pbm outbox drop`.",
        "Send it or drop it on the Outbox page.",
    )
    NEW_PASSWORD = (
        "`pbm password WHO` sends a new one.",
        "`pbm password WHO` sends a new one.",
        "Send a new one from the man's own page.",
    )

    def at(self, door: Door, **details: object) -> str:
        return self.value[door].format(**details)
