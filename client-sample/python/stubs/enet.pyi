"""The part of pyenet that the client uses."""

EVENT_TYPE_NONE: int
EVENT_TYPE_CONNECT: int
EVENT_TYPE_DISCONNECT: int
EVENT_TYPE_RECEIVE: int
PACKET_FLAG_RELIABLE: int
PACKET_FLAG_UNSEQUENCED: int

class Address:
    def __init__(self, host: bytes, port: int) -> None: ...

class Packet:
    data: bytes
    def __init__(self, data: bytes, flags: int) -> None: ...

class Peer:
    def send(self, channel: int, packet: Packet) -> int: ...
    def disconnect(self, data: int) -> None: ...
    def reset(self) -> None: ...

class Event:
    type: int
    packet: Packet

class Host:
    def __init__(self, address: Address | None, peers: int, channels: int,
                 bandwidth_in: int, bandwidth_out: int) -> None: ...
    def connect(self, address: Address, channels: int) -> Peer: ...
    def service(self, timeout_ms: int) -> Event: ...
    def flush(self) -> None: ...
