# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Turns `cqfuzz fuzz --json` into SARIF 2.1.0, as GitHub's code scanning reads it.
# $explained has the answers of `cqfuzz explain --json`, and $sources says where
# cqfuzz, the tree and the modules lie in their repository.

def paths_of($option): $sources[] | select(.option == $option).path;

# The build has "_" for each odd character in the name of a module.
def module_name: split("/") | last | gsub("[^A-Za-z0-9-]+"; "_");

# A frame names its file as the build has it, and this is the repository's name.
def repository_path:
  .file as $file
  | if $file | startswith("linux/") then
      ([paths_of("linux")] | last // "") + ($file | ltrimstr("linux/"))
    elif $file | startswith("module/") then
      ($file | ltrimstr("module/")) as $name
      | ($name | split("/")) as [$top, $below]
      | first(
          ($sources[] | select($below and .option == "module-folder" and (.name | module_name) == $top)
            | .path + ($name | ltrimstr($top + "/"))),
          (paths_of("module") | select(($below | not) and module_name == ($file | module_name))),
          # A header came along with a file, from that file's folder.
          (paths_of("module") | sub("[^/]*$"; "") + $name),
          $file)
    else paths_of("root") + $file end;

def location: {
  physicalLocation: {
    artifactLocation: {uri: (.path | split("/") | map(@uri) | join("/"))},
    region: {startLine: ([.line, 1] | max)}
  },
  message: {text}
};

def is_users: .role == "tested" or .role == "module";

# A party's site is its innermost frame in the user's code, if it has one.
def site:
  .role as $text
  | first((.stack[] | select(is_users)), (.stack[] | select(.role != "primitive")), .stack[])
  | . + {path: repository_path, $text};

# Code scanning drops a result with no location, so one with no stack borrows this.
def stand_in: {
  path: first(paths_of("module"), (paths_of("linux") + "drivers/infiniband/core/cq.c"), paths_of("root") + "core/cq.c"),
  line: 1,
  text: "This finding has no stack, so its place is unknown."
};

# An alert is the same from run to run only if its file is. Which party of a race
# comes first is chance, so the signature, which is not, decides the order.
def sites:
  . as {$file, $signature}
  | ($signature | [splits("[:<]")]) as $functions
  | [first($explained[].findings[]? | select(.file == $file and .signature == $signature)).parties[] | site]
  | sort_by((is_users | not), (. as {$function} | $functions | index($function) // infinite))
  | if . == [] then [stand_in] else . end;

def result:
  sites as $sites
  | {
      ruleId: .kind,
      level: "error",
      message: {text: ("\(.message) (\(.signature))" + if $sites[0].role then "" else ". \($sites[0].text)" end)},
      locations: [$sites[0] | location],
      relatedLocations: ($sites[1:] | map(location) | unique),
      # Code scanning reads only the first. Left out, it would be a hash of the
      # line's text, which an edit changes and two findings on one line share.
      partialFingerprints: {primaryLocationLineHash: .signature, "signature/v1": .signature}
    };

def rule: {
  id: .,
  shortDescription: {text: "cqfuzz: \(.)"},
  fullDescription: {text: "cqfuzz met a finding of kind \(.) in its simulator."},
  help: {text: "The findings of the search hold a program that fails every time. `cqfuzz explain` draws it, and `cqfuzz run --search` checks a fix."},
  defaultConfiguration: {level: "error"}
};

(.findings | map(select((.known | not) and (.group // .signature) == .signature))) as $new
| {
    "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: {driver: {name: "cqfuzz", rules: ($new | map(.kind) | unique | map(rule))}},
      results: ($new | map(result))
    }]
  }
