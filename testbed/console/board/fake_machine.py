"""The Pico's pins and UART, as pipes to the test."""

import select
import sys

pins_in, outputs, uart_in, uart_out = (
    open(f"/dev/fd/{fd}", mode)  # noqa: PTH123, SIM115
    for fd, mode in zip(sys.argv[2:], ("rb", "wb", "rb", "wb"))  # noqa: B905
)
grounded = set()


def tell(*words: object) -> None:
    outputs.write(" ".join(map(str, words)).encode() + b"\n")


def waiting_on(pipe: object) -> object:
    poll = select.poll()
    poll.register(pipe, select.POLLIN)
    return lambda: bool(poll.poll(0))


pins_changed, uart_has_data = waiting_on(pins_in), waiting_on(uart_in)


def reset() -> None:
    tell("crashed")
    sys.exit(1)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number: int, mode: int = 0, pull: int = 0, *, value: int = 0) -> None:
        self.number, self.pull = number, pull

    def value(self, level: "int | None" = None) -> "int | None":
        if level is not None:
            return tell("buzzer", self.number, level)
        while pins_changed():
            number, down = pins_in.read(2)
            (grounded.add if down else grounded.discard)(number)
        return int(self.pull == Pin.PULL_UP and self.number not in grounded)


class PWM:
    def __init__(self, pin: Pin, *, freq: int, duty_u16: int) -> None:
        self.pin, self.hertz = pin, freq
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        self.hertz = hertz

    def duty_u16(self, duty: int) -> None:
        tell("buzzer", self.pin.number, self.hertz if duty else 0)


class UART:
    def __init__(self, number: int, *, baudrate: int, tx: Pin, rx: Pin) -> None:
        assert (number, baudrate, tx.number, rx.number) == (0, 115200, 0, 1)
        self.received = b""

    def any(self) -> int:
        while uart_has_data():
            self.received += uart_in.read(1)
        return len(self.received)

    def read(self, count: int) -> "bytes | None":
        data, self.received = self.received[:count], self.received[count:]
        return data or None

    def write(self, data: bytes) -> None:
        uart_out.write(data)
