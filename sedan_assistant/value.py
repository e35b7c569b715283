"""The base of the app's many small attrs classes. It saves attrs compiling three methods for each of them at launch."""


class Value:
    """A value is compared, hashed and shown by its `__dict__`. Give attrs `slots=False, eq=False, repr=False`."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash((type(self), *self.__dict__.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"
