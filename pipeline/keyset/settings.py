"""The base of every group of settings, in params.yaml or passed by a caller."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from keyset.errors import KeysetError


class Settings(BaseModel):
    """Frozen, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def parse(cls, values: Any, *, where: str) -> Self:
        """Validate `values`; `where` tells the user whose settings are wrong."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            faults = [
                f"{'.'.join(map(str, fault['loc']))}: "
                + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"])
                for fault in error.errors()
            ]
            raise KeysetError(f"{where}: {'; '.join(faults)}") from None
