"""A roster in an encoding that is not read must be refused, and never imported with wrong names."""

import pytest

from pbm.common.errors import PbmError
from pbm.roster.importing import plan_import
from pbm.roster.sheets import sheet_in
from tests.paris import RULES, man, paris

WORLD = paris(man("AM"), man("BV"))
FRENCH = [
    "André Roux", "Léon Roux", "Étienne Roux", "Jean Lefèvre", "François Roux", "Benoît Roux",
    "Noël Roux", "Loïc Roux", "Côme Roux", "Jean de Châtillon", "Jean d'Angoulême",
    "Jean Müller", "Jean Muñoz", "ANDRÉ ROUX", "Zoë", "Jean à la Rose",
]  # fmt: skip
REAL = [
    "Jean d’Épernon", "Jean d‘Artagnan", "Œdipe Le Bœuf", "Pierre Louÿs", "LOÏC L'HAŸ", "ŽIŽEK",
    "Šimon Žižka", "Tõnu Õunapuu", "Seán Ó hÉalaí", "Niall MacÉoin", "Gal·la Puig", "Þór Ægisson",
    "Łukasz Żółć", "Ştefan Țepeș", "Işık Çağlar", "Ġużè Ħili", "Győző Szűcs", "Jānis Ķēniņš",
    "Søren Ångström", "João Nuñez", "Mª José", "Иван Ёлкин", "Ἀλέξης Ψαρράς", "Niccolò de’ Rossi",
    "Hans „der Rote“ Weiß", "Hans ‚Rot‘ Weiß", "Jean «le Beau» Roux", "Jean ‘Bo’ Roux", "Jean †",
    "Saint–Simon", "Jean de Bar–le–Duc", "Aide–de–camp", "Jean – le Brave", "1° Duc", "Jean Roux ⚔",
]  # fmt: skip


def imported(column, text, encoding):
    data = f"id;{column}\r\nAM;Anne Morin\r\nBV;{text}\r\n".encode(encoding)
    return plan_import(sheet_in(data, "men.csv"), WORLD, RULES).patches[-1].fields[column]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("name", FRENCH)
def test_a_name_from_an_old_excel_csv_is_refused_by_its_row(name, encoding):
    with pytest.raises(PbmError, match=r'Row 3 \(BV\), name: .*misread.*"CSV UTF-8"'):
        imported("name", name, encoding)


@pytest.mark.parametrize("column", ["title", "mistress"])
def test_so_is_a_title_or_a_mistress(column):
    with pytest.raises(PbmError, match=rf'Row 3 \(BV\), {column}: It holds "Ž"'):
        imported(column, "Zélie", "mac_roman")


def test_so_is_a_dash_that_stands_for_a_letter():
    with pytest.raises(PbmError, match='It holds "–"'):
        imported("name", "Jean Brûlart", "cp850")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_same_names_are_read_from_a_usual_csv(encoding):
    assert [imported("name", name, encoding) for name in FRENCH] == FRENCH


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_keeps_its_letters(name):
    kept = imported("name", name, "utf-8")
    assert [*filter(str.isalpha, kept)] == [*filter(str.isalpha, name)]
