import re

from selenium.webdriver import ActionChains, Keys

HOSTILE = "</script><img src=x onerror=alert(1)>"


def text(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return " ".join(browser.execute_script(script, selector))


def tab_to(browser, selector):
    """Reach an element by keyboard alone."""
    for _ in range(40):
        if browser.execute_script("return document.activeElement.matches(arguments[0])", selector):
            return
        press(browser, Keys.TAB)
    raise AssertionError(f"the keyboard cannot reach {selector}")


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def script_errors(browser):
    return [entry for entry in browser.get_log("browser") if entry["source"] != "network"]


def address(graph, run):
    graph.until(lambda: "Dashboard: " in run.output)
    return re.search(r"Dashboard: (\S+)", run.output)[1]
