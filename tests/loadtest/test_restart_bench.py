from cardroom_loadtest.load.plan import Plan
from cardroom_loadtest.load.run import private_run
from cardroom_loadtest.restart_bench import GAME, RestartRun


def test_a_killed_hosts_moves_are_timed_until_they_are_answered():
    plan = Plan(8, 60, think_ms=100, game=GAME, matched_share=0, makes_up_time=False, warm_up_s=1)
    with private_run(RestartRun, plan, "sqlite", print) as run:
        [trial], is_balanced = run.trials(1)
        assert run._servers.restarts == 1
    assert 0 < trial.first_answer_s <= trial.recovered_s
    assert trial.longest_move_s > 0
    assert is_balanced
