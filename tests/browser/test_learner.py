import re

from playwright.sync_api import expect

from tests.browser.lab import Notebook, course_server

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def test_a_learner_works_through_a_lesson(page, tmp_path):
    with course_server(tmp_path, "start", tmp_path / "mes leçons") as address:
        assert re.fullmatch(
            r"http://127\.0\.0\.1:\d+/lab/tree/00_start_here.ipynb\?token=\w{32,}", address
        )
        assert page.request.get(address.split("/lab")[0] + "/api/contents").status == 403
        Notebook(page, address).panel.get_by_role("link", name="2 · Rotation").click()
        page.get_by_role("heading", name="2 · Rotation").wait_for()
        lesson = Notebook(page, address, "02_rotation.ipynb")
        expect(lesson.cell("widgets.turning_axes").locator("img")).to_have_count(1)
        lesson.run_all()

        explorer = lesson.panel.locator(".pca-explorer").first
        picture = explorer.locator("img")
        before = picture.screenshot()
        explorer.get_by_role("slider").focus()
        for _ in range(15):
            page.keyboard.press("ArrowRight")
        expect(explorer.get_by_role("status")).to_contain_text("θ = 45°")
        expect(picture).to_have_js_property("naturalWidth", 1800)
        assert picture.screenshot() != before

        quiz = lesson.cell("ex.quiz_perpendicular")
        expect(quiz.get_by_text("✓ Right.")).to_be_hidden()
        quiz.get_by_text("It is zero, as perpendicular").click()
        expect(quiz.get_by_text("were perpendicular too")).to_be_visible()
        quiz.get_by_text("Nothing: it depends").click()
        expect(quiz.get_by_text("✓ Right.")).to_be_visible()

        for angle, feedback in [("60", "expect radians"), ("np.pi / 3", "✓ Correct")]:
            code = (
                f"c, s = np.cos({angle}), np.sin({angle})\nex.new_point.check([2*c + 4*s, 4*c - "
                "2*s])"
            )
            expect(lesson.retype("ex.new_point.check", code)).to_contain_text(feedback)

        fresh = lesson.retype("ex.new_point.check", "!pca-course fresh 2 .")
        expect(fresh).to_contain_text("A fresh copy is at")
        assert (tmp_path / "mes leçons" / "02_rotation_fresh.ipynb").exists()


def test_a_lesson_runs_where_the_locale_is_not_utf8(page, tmp_path):
    with course_server(
        tmp_path, "start", tmp_path / "mes leçons", environment=ASCII_LOCALE
    ) as address:
        lesson = Notebook(page, address)
        lesson.run_all()
        expect(lesson.panel.locator(".pca-explorer").get_by_role("status")).to_contain_text(
            "θ = 0°"
        )
