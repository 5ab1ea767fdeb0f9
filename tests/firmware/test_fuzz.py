from tests.firmware.fuzz import fuzz_firmware, fuzz_host


def test_no_mangled_line_makes_the_host_fail_or_count_a_report_twice_or_late():
    assert fuzz_host(seed=0, lines=3000) > 100


def test_no_mangled_line_stops_the_firmware(pico):
    fuzz_firmware(pico, seed=0, batches=30)
    assert len({lights for _, lights in pico.strip}) > 3
