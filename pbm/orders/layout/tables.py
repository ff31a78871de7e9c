"""Tables, whether their cells are parted by pipes, tabs, spaces, dotted leaders or arrows."""

import csv
import re
from functools import lru_cache

from pbm.orders.layout.labels import NUMBERS, VOTE, WEEK, keyword_of, labelled
from pbm.orders.layout.lines import TypedLine, tidy

_LEADER = re.compile(r"(?:[.·_] ?){4,}|…{2,}|(?<!-)-{1,9}>|(?<!=)={1,9}>|[→⇒➔➜➡⟶]\ufe0f?")
_DITTO_MARKS = ('"', "''", "〃")
_FIGURES = {
    word: str(number)
    for words in ("one two three four", "first second third fourth", "1st 2nd 3rd 4th")
    for number, word in enumerate(words.split(), 1)
}
_GAP = re.compile(r" {2,}")
_NUMBER = re.compile(rf"#?({NUMBERS})[.):]?")
_COMMA_HEADER = re.compile(r'"?(?:week|wk|vote)s?"?([,;])[\w" ,;]+', re.IGNORECASE)
_ACTIVITY = re.compile(r"(?:activit(?:y|ies)|actions?|orders?|plan|doing|what|me)?", re.IGNORECASE)
_KEYWORD = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){0,2}:?")
_HEADER_CELL = re.compile(r"[^\d:]{0,24}")
# His own sums, which give no order.
_RECKONING = re.compile(r"costs?|price|sps?|status(?: points)?", re.IGNORECASE)
_SUM = re.compile(r"[-+]?[0-9]*(?: ?(?:cr|crowns?|sps?))?", re.IGNORECASE)
_SPENDING = re.compile(r"spend(?:ing)?", re.IGNORECASE)


def plain_tables(lines: list[TypedLine]) -> list[TypedLine]:
    """Each row becomes a plain line. A header row is dropped once it has said what the rows are."""
    result: list[TypedLine] = []
    at = 0
    while at < len(lines):
        if len(_cells(lines[at])) == 1 and not _COMMA_HEADER.fullmatch(lines[at].text):
            result.append(lines[at])
            at += 1
            continue
        table = _weeks_across(lines, at) or _under_header(lines, at)
        rows, at = table or ([_lone_row(lines[at])], at + 1)
        result += rows
    return result


@lru_cache(maxsize=128)  # Each line is tried as a row of each kind of table.
def _cells(line: TypedLine, comma: str = "") -> list[str]:
    """Pipes, tabs and commas can show an empty cell, and it keeps its place."""
    text = line.spaced.replace("\n", " ").replace("│", "|")
    if comma:
        cells = next(csv.reader([line.text], delimiter=comma), [])
    elif "|" in text:
        cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    elif "\t" in text.strip() or text.endswith("\t"):
        cells = text.split("\t")
    elif _LEADER.search(text):
        cells = [cell for cell in _LEADER.split(text) if cell.strip()]
    else:
        cells = _GAP.split(text.strip())
    return [_plain_cell(cell) for cell in cells] or [""]


def _plain_cell(typed: str) -> str:
    cell = tidy(typed).strip("*_ ")
    return "ditto" if cell in _DITTO_MARKS else cell


def _next_row(lines: list[TypedLine], at: int) -> int:
    """The place of the line below this one, or below the rule that is drawn under it."""
    at += 1
    while at < len(lines) and not lines[at].text and lines[at].typed.strip():
        at += 1
    return at


def _weeks_across(lines: list[TypedLine], at: int) -> tuple[list[TypedLine], int] | None:
    """A row of weeks over a row of activities."""
    header, below = _cells(lines[at]), _next_row(lines, at)
    corner = not (WEEK.fullmatch(header[0]) or _NUMBER.fullmatch(header[0]))
    numbered = keyword_of(header[0]) == "Week"
    found = [WEEK.fullmatch(cell) or (numbered and _NUMBER.fullmatch(cell)) for cell in header]
    weeks = [one[1] for one in found if one]
    headings = header[1:] if corner else header
    if len(weeks) < 2 or len(weeks) != len(headings) or below == len(lines):
        return None
    row, end = lines[below], _next_row(lines, below)
    cells = _cells(row)
    if len(cells) > len(header):  # He lined them up with more than one tab.
        cells = [cell for cell in cells if cell]
    # A row that is headed by a name, or one of several rows, may be another man's month.
    his = not corner or _ACTIVITY.fullmatch(cells[0])
    more = end < len(lines) and len(_cells(lines[end])) == len(header)
    if len(cells) != len(header) or not his or (more and not WEEK.search(lines[end].text)):
        # A blank line keeps the header's last week from taking the row's first cell.
        return [lines[at], TypedLine(lines[at].number, "")], at + 1
    pairs = zip(weeks, cells[1:] if corner else cells, strict=True)
    return [row.read_as(labelled("Week", week, cell)) for week, cell in pairs if cell], end


def _under_header(lines: list[TypedLine], at: int) -> tuple[list[TypedLine], int] | None:
    """Numbered rows, under a header that says whether they are weeks or votes."""
    with_commas = _COMMA_HEADER.fullmatch(lines[at].text)
    comma = with_commas[1] if with_commas else ""
    header = _cells(lines[at], comma)
    keyword = next(filter(None, map(keyword_of, header)), "")
    if len(header) < 2 or not keyword or not all(map(_HEADER_CELL.fullmatch, header)):
        return None
    of_weeks = (n for n, cell in enumerate(header) if keyword_of(cell) in ("Week", "Fallback week"))
    column = next(of_weeks, 0)
    rows, end = [], _next_row(lines, at)
    while end < len(lines) and len(cells := _cells(lines[end], comma)) > column:
        cell = _FIGURES.get(cells[column].lower(), cells[column])
        number = _NUMBER.fullmatch(cell) or (WEEK if keyword != "Vote" else VOTE).fullmatch(cell)
        if not number:
            break
        titles = header if len(cells) <= len(header) else [""] * len(cells)
        others = (pair for n, pair in enumerate(zip(titles, cells, strict=False)) if n != column)
        value = " ".join(filter(None, (_cell_words(*pair) for pair in others)))
        rows.append(lines[end].read_as(labelled(keyword, number[1], value)))
        end = _next_row(lines, end)
    return (rows, end) if rows else None


def _cell_words(title: str, cell: str) -> str:
    """What a cell adds to its row's order."""
    if cell == "-" or (_RECKONING.fullmatch(title) and _SUM.fullmatch(cell)):
        return ""
    if _SPENDING.fullmatch(title) and cell.isdecimal():
        return f"spending {cell}" if int(cell) else ""
    return cell


def _lone_row(line: TypedLine) -> TypedLine:
    """A row with no header, whose first cell says what it is about."""
    label, *rest = [cell for cell in _cells(line) if cell] or [""]
    value = " ".join(rest)
    if not rest or ":" in value or any(WEEK.match(cell) or VOTE.match(cell) for cell in rest):
        return line
    if week := WEEK.fullmatch(label):
        return line.read_as(labelled("Week", week[1], value))
    if vote := VOTE.fullmatch(label):
        return line.read_as(labelled("Vote", vote[1], value))
    if (number := _NUMBER.fullmatch(label)) and not any(map(_NUMBER.fullmatch, rest)):
        return line.read_as(value, f"{number[1]}. ")
    drawn = "|" in line.text or _LEADER.search(line.spaced)
    if drawn and len(rest) == 1 and _KEYWORD.fullmatch(label):
        # A dash and not a colon, since a grave step is obeyed only in the form that is taught.
        return line.read_as(f"{label} {value}" if label.endswith(":") else f"{label} - {value}")
    return line
