"""A client of a Salient server. docs/protocol.md says what the messages and their values mean."""

from .client import Client, ConnectionEnded, split_address
from .messages import Hello, Input, Message, Order, Type, View
from .world import Entity, UnitType, Weapon, World

__all__ = ["Client", "ConnectionEnded", "Entity", "Hello", "Input", "Message", "Order", "Type",
           "UnitType", "View", "Weapon", "World", "split_address"]
