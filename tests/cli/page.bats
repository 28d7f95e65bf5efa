#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The pages of explain --html and review, in a real browser.

load ../helpers

MARKUP='</script><img/src=x/onerror=alert(1)>"'"'"'&amp;'

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	{
		sed "s|\\ba\\b|${MARKUP//&/\\&}|g" "$RACE"
		echo "# $MARKUP"
	} >markup.prog
	"$CQFUZZ" explain markup.prog --patch "$RACE_BUG" --html page.html >/dev/null || [ $? -eq 1 ]
}

# in_browser SCRIPT [PAGE]: runs a script on the loaded page, and prints what it returns.
in_browser() {
	local root_only=()
	[ "$(id -u)" -ne 0 ] || root_only=(--no-sandbox)
	{
		sed "s/default-src 'none'; style-src 'unsafe-inline'\"/\"/" "${2:-$BATS_FILE_TMPDIR/page.html}"
		echo "<script>document.body.textContent = 'RESULT ' + encodeURI((() => { $1 })());</script>"
	} >probe.html
	timeout 100 chromium --headless "${root_only[@]}" --disable-gpu --disable-quic --no-first-run \
		--disable-background-networking --disable-component-update --disable-sync \
		--window-size=1280,800 --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/probe.html" 2>/dev/null |
		sed -n 's/.*<body>RESULT \([^<]*\).*/\1/p'
}

@test "the page has a lane for each CPU, lifetimes, and source on a click" {
	run in_browser '
		const count = (selector) => document.querySelectorAll(selector).length;
		const brief = count("tbody tr");
		[...document.querySelectorAll("#lanes button")]
			.find((button) => button.textContent.includes("cancel_work_sync")).click();
		const line = document.querySelector("#source .current").textContent;
		document.getElementById("everything").click();
		return [count("th.lane") == 2, count("td.life.alive") > 0,
			line.includes("cancel_work_sync"), count("tbody tr") > brief];'
	[ "$output" = true,true,true,true ]
}

@test "both racing lanes fit a window of 1280 pixels" {
	run in_browser '
		const main = document.querySelector("main");
		const fits = () => main.scrollWidth <= main.clientWidth;
		const brief = fits();
		const widths = [...document.querySelectorAll("th.lane")].map((lane) => lane.offsetWidth);
		document.getElementById("everything").click();
		return [innerWidth <= 1280, brief, Math.min(...widths) >= 300, fits()];'
	[ "$output" = true,true,true,true ]
}

@test "markup in names and comments stays text, in the page and in JSON" {
	run in_browser '
		const shows = (id) => document.getElementById(id).textContent.includes("<" + "/script><img/src=x");
		return [document.images.length, shows("lanes"), shows("program"), shows("comments")];'
	[ "$output" = 0,true,true,true ]
	[ "$(json '.program.comments[-1]' explain "$BATS_FILE_TMPDIR/markup.prog" --patch "$RACE_BUG")" = "$MARKUP" ]
}

@test "a review's page marks the lines that ran, fits the window, and keeps code as text" {
	edit_core core/cq.c '/^void ib_free_cq/,/^}/s|^\tib_cq_release(cq, disabled);|\tif (cq->cqe == -7) /* <img/src=x>\&amp; */\n\t\tBUG();\n&|' >quiet.patch
	run -0 "$CQFUZZ" review --patch quiet.patch --sanitizer address --time 2
	run in_browser '
		const row = (state) => document.querySelector("tr." + state).textContent;
		return [row("ran").includes("<img/src=x>&amp;"), /BUG.*never ran.*never true/.test(row("never-ran")),
			document.images.length, document.querySelector("pre").textContent.includes("1 of 2 ran"),
			document.documentElement.scrollWidth <= innerWidth];' cqfuzz-out/review.html
	[ "$output" = true,true,0,true,true ]
}
