"""Every public function, class and method documents each of its parameters."""

import inspect

import pytest

import bytepair
from bytepair._fsspec import BytepairFileSystem


def public_callables():
    yield "BytepairFileSystem", BytepairFileSystem  # its methods are fsspec's interface
    for name in bytepair.__all__:
        yield name, (thing := getattr(bytepair, name))
        for member in vars(thing) if inspect.isclass(thing) else ():
            if not member.startswith("_") and callable(getattr(thing, member)):
                yield f"{name}.{member}", getattr(thing, member)


def undocumented(thing):
    function = vars(thing).get("__init__", lambda: None) if inspect.isclass(thing) else thing
    names = [name for name in inspect.signature(function).parameters if name != "self"]
    return [name for name in names if f"`{name}`" not in (thing.__doc__ or "")]


CALLABLES = dict(public_callables())


@pytest.mark.parametrize("name", CALLABLES)
def test_each_parameter_is_documented(name):
    assert inspect.getdoc(CALLABLES[name])
    assert undocumented(CALLABLES[name]) == []


def test_an_undocumented_parameter_is_found():
    def function(known, unknown):
        """Takes `known`, and an unknown."""

    assert undocumented(function) == ["unknown"]
    assert {"open", "BytepairFile.seek", "Tokenizer.train"} <= CALLABLES.keys()
