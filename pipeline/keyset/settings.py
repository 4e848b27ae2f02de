"""The base of every group of settings, in params.yaml or passed by a caller."""

from collections.abc import Mapping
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
            raise KeysetError(f"{where}: {'; '.join(map(cls._explained, error.errors()))}") from None

    @classmethod
    def _explained(cls, fault: Mapping[str, Any]) -> str:
        key, message = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            is_own = len(fault["loc"]) == 1 and cls.model_fields
            message = "no such setting" + (f" (choose from {', '.join(cls.model_fields)})" if is_own else "")
        return f"{key}: {message}" if key else message
