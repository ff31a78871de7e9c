"""How much of a letter is read. Each is far above what play needs, and bounds a hostile text."""

from pbm.common.reading_limit import LONGEST_LINE

ORDER = 4_000  # Characters, as are the next five.
PRESS = LONGEST_LINE
HEADLINE = 200
PHRASE = 500  # A grievance, or an activity for the GM.
NAME = 80
ECHO = 300  # Of a line that a receipt repeats.

SENTENCE = 600  # In plain words,
PLAIN_WORDS = 10_000  # and all of those in one letter.
PLAIN_LINES = 200

POST = 4_000  # Characters in a letter to another man.
POST_A_DAY = 10  # Such letters carried for one player,
PASSAGES = 20  # and looked at in one mail.

REQUESTS = 10  # Of one kind, in a letter.

WRAPPED_LINES = 40  # That one order may run over.
WRAPPED_KEYWORD = 4  # Lines before an order's colon.
LONG_LINE = 50  # Free text runs on from a line longer than this.

NUMBER = 9_999  # In a test.
CHALLENGE = 999_999
EXPERTISE = 100  # Of a sparring partner.

CORRECTED_LENGTH = 200  # No suggestion is sought for a longer text,
CORRECTED_SLIPS = 4  # or for one with more slips,
SUGGESTIONS = 60  # or once this many have been sought in one letter.
CANDIDATES = 6  # Men listed for a name that is not clear.
