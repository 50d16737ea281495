"""The live page in Chromium, against a running simulation."""

from support import needs

needs.ros()
needs.browser()

import signal

from selenium.webdriver import Keys
from std_msgs.msg import String
from support.commands import COMMAND
from support.pages import HOSTILE, address, press, script_errors, tab_to, text

from emotion_decision.nodes.base import LATCHED
from emotion_decision.nodes.messages import EmotionReport, Percept, unpack_sight

SIM = (*COMMAND, "sim", "--simulator", "planar", "--untrained", "--json", "--dashboard", 0)
QUIET_HOME = f"""
name: "{HOSTILE}"
rooms: {{hall: {{at: [0, 0], doors: [den]}}, den: {{at: [3, 0]}}}}
drives: {{play: {{rate: 0.5}}, company: {{initial: 3}}}}
objects: {{"{HOSTILE}": {{rooms: [den]}}}}
social: {{greet: {{satisfies: [company]}}, hit: {{adds: {{company: 4}}}}}}
"""


def test_each_control_works_by_keyboard_and_has_its_effect(graph, start, write, browser):
    modes = graph.record("mode", lambda message: message.data, String, LATCHED)
    emotions = graph.record("emotions", EmotionReport.unpack)
    sights, percepts = (
        graph.record("sightings", unpack_sight),
        graph.record("percepts", Percept.unpack),
    )
    browser.get(address(graph, start(*SIM, write(QUIET_HOME))))

    def shows(selector, words):
        graph.until(lambda: words in text(browser, selector))

    def use(selector, *keys):
        graph.until(lambda: browser.find_element("css selector", selector).is_enabled())
        graph.until(lambda: browser.find_element("css selector", selector).is_displayed())
        tab_to(browser, selector)
        press(browser, *keys)

    shows("#sentence", "It is ")
    first = text(browser, "[data-drive=play]")
    graph.until(lambda: text(browser, "[data-drive=play]") != first)

    graph.until(lambda: modes)
    use("#pause", Keys.ENTER)
    shows("#sentence", "It is paused, which overrules")
    use("#greet", Keys.ENTER)
    shows("[data-drive=company]", "0.00")
    shows("#expression", "happy")
    use("#scold", Keys.SPACE)
    shows("[data-drive=company]", "4.00")

    graph.until(lambda: percepts and sights and emotions and emotions[-1].wellbeing < 96)
    before = emotions[-1]
    use("#set-drive", "company")
    use("#set-level", "30", Keys.ENTER)
    shows("[data-drive=company]", "30.00")
    shows("#drives .dominant", "dominant")
    graph.until(lambda: emotions[-1].wellbeing < 71)
    assert emotions[-1].reward_total > before.reward_total - 5

    room = percepts[-1].room
    for destination in ({"hall": "den", "den": "hall"}[room], room):
        browser.execute_script(
            "document.getElementById('move-room').value = arguments[0]", destination
        )
        use("#move button", Keys.ENTER)
        graph.until(lambda: (HOSTILE in sights[-1].objects) == (destination == room))  # noqa: B023

    use("#stop", Keys.ENTER)
    shows("#mode", "stopped")
    use("#resume", Keys.ENTER)
    graph.until(lambda: modes[-3:] == ["paused", "stopped", "running"])

    shows("#learned", f"found {HOSTILE} in {room}")
    assert (text(browser, "h1"), HOSTILE in text(browser, "#plan text")) == (HOSTILE, True)
    assert (browser.find_elements("tag name", "img"), script_errors(browser)) == ([], [])


def test_it_says_when_it_is_stale_and_comes_back_after_a_restart(graph, start, browser):
    sim = start(*SIM, "passage")
    browser.get(address(graph, sim) + "face")
    graph.until(lambda: text(browser, "#expression") and not text(browser, "#alert"))
    assert browser.find_element("id", "face").size["height"] > 500

    world = sim.child("planar")
    world.send_signal(signal.SIGSTOP)
    graph.until(lambda: "the robot has stopped reporting" in text(browser, "#alert"))
    world.send_signal(signal.SIGCONT)
    sim.child("dashboard").kill()
    graph.until(lambda: "the connection is lost" in text(browser, "#alert"))
    graph.until(lambda: not text(browser, "#alert"))
    assert script_errors(browser) == []


def test_one_of_several_learners_is_picked(graph, start, write, browser):
    browser.get(address(graph, start(*SIM, write("extends: home\nothers: {pip: {learns: true}}"))))
    graph.until(lambda: text(browser, "#robot option") == "/ /others/pip")
    tab_to(browser, "#robot")
    press(browser, Keys.DOWN)
    graph.until(lambda: text(browser, "#plan .own text") == "pip" and text(browser, "#sentence"))
    assert not browser.find_element("id", "pause").is_enabled()
    browser.set_window_size(390, 800)
    graph.until(lambda: browser.execute_script("return innerWidth") <= 500)
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    browser.set_window_size(1366, 1000)
