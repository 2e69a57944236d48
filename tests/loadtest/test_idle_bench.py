from cardroom_loadtest.idle_bench import empty_room, measure


def test_an_empty_room_is_measured_and_its_services_share_their_memory():
    with empty_room() as up:
        result = measure(up, settle_s=0, seconds=1)
        resident_mib = sum(each.memory_info().rss for each in up.children()) / 2**20
    assert min(result.start_cpu_s, result.core_percent, result.wakeups_per_s) > 0
    assert 0 < result.pss_mib < 0.6 * resident_mib
