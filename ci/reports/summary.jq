# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Turns `cqfuzz fuzz --json` into Markdown. $status is its exit code, and $explained
# has the answers of `cqfuzz explain --json`. All that comes from a user's files is
# in indented blocks, where it stays text.

def block: [splits("\r\n?|\n")] | map("    " + .) | join("\n");

def section($title; $items):
  select($items | length > 0) | "\n### \($title)\n", ($items[] | .message? // .text? // tostring | block);

def finding($all):
  . as {$file, $signature, $message}
  | "\n### \(.kind)\n",
    ((first($explained[] | select(any(.findings[]?; .file == $file and .signature == $signature)).explanation)
      // "\($signature)\n\($message)\n") + if $file then "\nSaved as \($file)" else "" end | block),
    ([$all[] | select(.group == $signature and .signature != $signature).signature]
      | select(length > 0) | "\nThe same bug also showed as:\n", (.[] | block));

(.findings // []) as $all
| ($all | map(select((.known | not) and (.group // .signature) == .signature))) as $new
| if $status > 1 then
    "## cqfuzz could not search (exit code \($status))"
  else
    "## cqfuzz: \($new | length) new, \($all | map(select(.known).group) | unique | length) known"
      + if .unexercised | length > 0 then ", and code that did not run\n" else "\n" end,
    "\(.executions) runs in \(.seconds | round) s, with seed \(.seed)."
  end,
  section("Errors"; .errors),
  section("No run reached this code, so the search says nothing about it"; .unexercised),
  section("Notes"; .notes),
  ($new[] | finding($all))
