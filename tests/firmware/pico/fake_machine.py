"""The Pico's pins and UART, as pipes to the test."""

import select
import sys

pins_in, outputs, uart_in, uart_out = (
    open(f"/dev/fd/{fd}", mode)  # noqa: PTH123, SIM115
    for fd, mode in zip(sys.argv[2:], ("rb", "wb", "rb", "wb"))  # noqa: B905
)
grounded = set()


def tell(*words):
    outputs.write(" ".join(map(str, words)).encode() + b"\n")


def waiting_on(pipe):
    poll = select.poll()
    poll.register(pipe, select.POLLIN)
    return lambda: bool(poll.poll(0))


pins_changed, uart_has_data = waiting_on(pins_in), waiting_on(uart_in)


def reset():
    tell("crashed")
    sys.exit(1)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number, mode=None, pull=None, *, value=None):
        self.number, self.pull = number, pull

    def value(self, level=None):
        if level is not None:
            return tell("buzzer", self.number, level)
        while pins_changed():
            number, down = pins_in.read(2)
            (grounded.add if down else grounded.discard)(number)
        return int(self.pull == Pin.PULL_UP and self.number not in grounded)


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        self.pin, self.hertz = pin, freq
        self.duty_u16(duty_u16)

    def freq(self, hertz):
        self.hertz = hertz

    def duty_u16(self, duty):
        tell("buzzer", self.pin.number, self.hertz if duty else 0)


class UART:
    def __init__(self, number, *, baudrate, tx, rx):
        assert (number, baudrate, tx.number, rx.number) == (0, 115200, 0, 1)
        self.received = b""

    def any(self):
        while uart_has_data():
            self.received += uart_in.read(1)
        return len(self.received)

    def read(self, count):
        data, self.received = self.received[:count], self.received[count:]
        return data or None

    def write(self, data):
        uart_out.write(data)
