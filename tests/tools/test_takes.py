from ecscript.tools import takes
from ecscript.tools.reading import ValenceReader
from ecscript.tools.script_check import ScriptCheck
from tests.helpers import scene


def toned(word, tag):
    return scene(*(f"A {word} thing{tag}x{n} went{tag}x{n} by." for n in range(30)))


def test_takes_are_chosen_for_the_whole_curve(brief, plan):
    check = ScriptCheck(brief, plan)
    pool = [[toned("terrible", f"a{n}"), toned("great", f"b{n}")] for n in range(8)]
    choice = takes.choose(pool, check)
    assert choice == [int(level > 0) for level in check.levels]
    assert check.verdict([options[i] for options, i in zip(pool, choice, strict=True)]).matched


def test_a_repeat_loses_even_to_a_take_of_the_wrong_tone(brief, plan):
    check = ScriptCheck(brief, plan)
    pool = [
        [toned("great" if level > 0 else "terrible", n)] for n, level in enumerate(check.levels)
    ]
    pool[3] = [pool[2][0], toned("terrible", "other")]
    assert takes.choose(pool, check)[3] == 1


def test_a_take_that_names_feelings_loses(brief, plan):
    check = ScriptCheck(brief, plan)
    pool = [
        [toned("great" if level > 0 else "terrible", n)] for n, level in enumerate(check.levels)
    ]
    pool[0].insert(0, toned("miserable", "other"))
    assert takes.choose(pool, check)[0] == 1


def test_flat_text_of_the_right_shape_is_no_match(brief, plan):
    faint = ValenceReader(lambda lines: [0.01 * ("great" in line) for line in lines])
    check = ScriptCheck(brief, plan, faint)
    verdict = check.verdict(
        [toned("great" if v > 0 else "dull", n) for n, v in enumerate(check.levels)]
    )
    assert verdict.r > 0.9
    assert not verdict.matched
    assert verdict.misses
