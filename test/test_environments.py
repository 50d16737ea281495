import pytest

gymnasium = pytest.importorskip("gymnasium")

import copy
import subprocess
import sys
from pathlib import Path

import numpy as np
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test

from emotion_decision import InputError, load_scenario
from emotion_decision.environments import RoomsEnv, ThesisState, society
from emotion_decision.rooms import compiling

TOGETHER = {"others.*.start": "c1", "drives.loneliness.initial": 5}


def do(env, name):
    return env.step(env.action_names.index(name))


def open_actions(env, mask):
    return [name for name, is_open in zip(env.action_names, mask, strict=True) if is_open]


def wander(env, steps=300):
    rng, (_, info) = np.random.default_rng(0), env.reset(seed=3)
    for _ in range(steps):
        observation, reward, _, _, info = env.step(rng.choice(np.flatnonzero(info["action_mask"])))
        yield observation.tolist(), reward


@pytest.mark.parametrize("name", ["passage", "home", "passage-pepe"])
def test_gymnasium_accepts_it(name):
    env = gymnasium.make("emotion_decision.environments:Rooms-v0", scenario=name).unwrapped
    check_env(env)
    assert all(env.observation_space.contains(np.float32(seen)) for seen, _ in wander(env))


def test_fetching_and_drinking():
    env = RoomsEnv(load_scenario("passage", {"start": "c5", "drives.thirst.initial": 3}), steps=4)
    seen, info = env.reset(seed=0)
    assert open_actions(env, info["action_mask"]) == ["stay", "explore", "take water"]
    assert seen[env.layout["motivation"]].tolist() == [0, 1, 0]
    assert do(env, "use water")[1] == pytest.approx(-0.1)  # closed, so it stays
    assert do(env, "take water")[0][env.layout["held"]].tolist() == [0, 1, 0]
    assert do(env, "use water")[1:4] == (pytest.approx(3.2), False, False)
    seen, _, _, truncated, info = do(env, "explore")
    assert (truncated, info["wellbeing"]) == (True, 99.95)
    assert seen[env.layout["known"]].tolist() == [0, 1, 0]
    assert open_actions(env, env.action_masks()) == ["stay", "explore", "go_to water"]


def test_an_object_moves_and_a_reset_puts_it_back():
    env = RoomsEnv(load_scenario("passage-moved", {"start": "c5", "changes.0.step": 2}))
    for _ in range(2):
        beside = [env.reset()[0], do(env, "stay")[0], do(env, "stay")[0]]
        assert [seen[env.layout["beside"]][1] for seen in beside] == [1, 1, 0]


def test_compiled_or_not_a_seed_gives_one_episode(monkeypatch):
    compiled = list(wander(RoomsEnv("home")))
    monkeypatch.setattr(compiling, "can_compile", lambda: False)
    assert list(wander(RoomsEnv("home"))) == compiled


def test_a_copy_goes_its_own_way():
    env = RoomsEnv("passage-mixed")
    list(wander(env))
    twin = copy.deepcopy(env)
    ahead = [do(env, "explore")[0].tolist() for _ in range(30)]
    assert [do(twin, "explore")[0].tolist() for _ in range(30)] == ahead


def test_the_thesis_state_tells_situations_apart():
    env = ThesisState(RoomsEnv("passage-mixed"))
    parts, numbers = env.unwrapped.layout, {}
    for seen, _ in wander(env.unwrapped, 3000):
        state = (
            *seen[parts["motivation"].start : parts["known"].stop],
            any(seen[parts["company"]]),
        )
        numbers[state] = env.observation(np.float32(seen))
    assert len(set(numbers.values())) == len(numbers) > 50
    assert max(numbers.values()) < env.observation_space.n


def test_the_vector_form_keeps_its_copies_apart_and_resets_itself():
    envs = gymnasium.make_vec("Rooms-v0", 3, scenario="passage", steps=2)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    first, _ = envs.reset(seed=0)
    envs.step([0, 1, 1])
    seen, rewards, _, truncated, info = envs.step([0, 0, 1])
    assert envs.observation_space.contains(seen)
    assert rewards == pytest.approx([0, 0, -0.05])
    assert info["episode"]["r"] == pytest.approx([0, -0.05, -0.1])
    assert truncated.all()
    assert (envs.step([1, 1, 1])[0] == first).all()


@pytest.mark.parametrize("action", [-1, 99])
def test_an_action_out_of_range_is_refused(action):
    for env, actions in (
        (RoomsEnv(), action),
        (gymnasium.make_vec("Rooms-v0", 2), [0, action]),
        (society.parallel_env(agents=["ada"]), {"ada": action}),
    ):
        env.reset()
        with pytest.raises(InputError, match=f"action: {action} is not from 0"):
            env.step(actions)


# The checker's advice on style, which dictionaries with masks and named robots go against.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Environment has not defined a render")
def test_pettingzoo_accepts_it():
    parallel_api_test(society.parallel_env(steps=200), 300)
    parallel_seed_test(lambda: society.parallel_env("home", 200))
    api_test(turn_by_turn := society.env(steps=50), 300)
    assert turn_by_turn.possible_agents == ["ada", "ben", "cal", "robot"]


@pytest.mark.parametrize(
    ("by_ada", "rewards"),
    [("greet robot", [-4.06, 5]), ("greet ben", [-0.06, -0.06]), ("stay", [-0.06, -0.06])],
)
def test_two_agents_interact_only_if_both_choose_to(by_ada, rewards):
    scenario = load_scenario("passage-mixed", TOGETHER)
    env = society.parallel_env(scenario)
    env.reset(seed=0)
    names = {"ada": by_ada, "ben": "stay", "cal": "stay", "robot": "hit ada"}
    got = env.step({agent: env.action_names.index(name) for agent, name in names.items()})[1]
    assert [got["ada"], got["robot"]] == pytest.approx(rewards)


def test_the_example_learns():
    example = Path(__file__).parents[1] / "examples/train_table_rl.py"
    lines = subprocess.check_output([sys.executable, example, "60"], text=True).splitlines()
    gains = [float(words[5]) - float(words[2]) for words in map(str.split, lines)]
    assert len(gains) == 2
    assert min(gains) > 0
