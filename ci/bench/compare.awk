# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# Sums up the lines of bugs.sh. For each search and seed it takes the geometric
# mean over the bugs, and prints the median over the seeds, the lowest and the highest.

function spread(values, count, format,    i, j, held) {
	for (i = 2; i <= count; i++)
		for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
			held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
		}
	return sprintf(format " [" format ", " format "]",
		(values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2, values[1], values[count])
}

function mean(search, group, seed) {
	return exp(logs[search, group, seed] / tries[search, group, seed])
}

function add(group) {
	# Under a millisecond, a time says nothing more.
	logs[$1, group, $4] += log($5 < 0.001 ? 0.001 : $5)
	tries[$1, group, $4]++
	times[$1, group, ++all[$1, group]] = $5 + 0
	found[$1, group] += $5 < limit
}

function report(search, group,    seed, seconds, ratios, i, each) {
	for (seed = 1; seed <= seeds; seed++) {
		seconds[seed] = mean(search, group, seed)
		ratios[seed] = seconds[seed] / mean("cqfuzz", group, seed)
	}
	for (i = 1; i <= all[search, group]; i++)
		each[i] = times[search, group, i]
	printf "  %-36s %s s, %s times cqfuzz's; found %d of %d; median %s s\n",
		search ~ /^(cqfuzz|threads|base)$/ ? search : "without " search, spread(seconds, seeds, "%.3f"),
		spread(ratios, seeds, "%.1f"), found[search, group], all[search, group],
		spread(each, all[search, group], "%.2f")
}

{
	if (!(($1, "all") in all))
		searches[++nr_searches] = $1
	add("all")
	if ($3 == "race")
		add("races")
	if ($6 == "held-out")
		add("held")
	if ($4 > seeds)
		seeds = $4
}

function report_group(group, title,    s) {
	printf "Time to bug over %s, a miss counted as %s s:\n", title, limit
	for (s = 1; s <= nr_searches; s++)
		report(searches[s], group)
}

END {
	if (all["cqfuzz", "all"] != all["cqfuzz", "races"])
		report_group("all", "all bugs")
	if (all["cqfuzz", "races"])
		report_group("races", "the races")
	if (all["cqfuzz", "held"])
		report_group("held", "the half that is held out")
}
