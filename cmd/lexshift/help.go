package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/training"
)

// The groups of flags that the table of settings does not name.
const (
	groupReading  = "Reading the texts"
	groupPrinting = "What to print"
	groupOther    = "Other flags"
)

// flagGroups is the order in which help shows the groups of a command that has any.
var flagGroups = []string{
	training.GroupCommon, groupReading, training.GroupTexts, training.GroupVerdict, groupPrinting,
	training.GroupModel, training.GroupContextual, training.GroupMachine, groupOther,
}

// groupKey is the key of a flag's annotations that holds its group.
const groupKey = "group"

// inGroup calls define, and has help show the flags that it declares under a heading, unless they have one already.
func inGroup(flags *pflag.FlagSet, group string, define func()) {
	for _, name := range declaredBy(flags, define) {
		if flag := flags.Lookup(name); flag.Annotations == nil {
			flag.Annotations = map[string][]string{groupKey: {group}}
		}
	}
}

// describeFlags lists the flags under their headings, or in one list if they are few.
func describeFlags(flags *pflag.FlagSet) (text string) {
	const width, few = 118, 20
	groups, count := map[string]*pflag.FlagSet{}, 0
	flags.VisitAll(func(flag *pflag.Flag) {
		count++
		group := groupOther
		if named := flag.Annotations[groupKey]; named != nil {
			group = named[0]
		}
		if groups[group] == nil {
			groups[group] = &pflag.FlagSet{}
		}
		groups[group].AddFlag(flag)
	})
	if len(groups) == 1 || count <= few {
		return "Flags:\n" + flags.FlagUsagesWrapped(width) + "\n"
	}
	for _, group := range flagGroups {
		if members := groups[group]; members != nil {
			text += group + ":\n" + members.FlagUsagesWrapped(width) + "\n"
		}
	}
	return text
}

func (c command) help() string {
	flags, _ := c.flags(&call{})
	return fmt.Sprintf("%s.\n\nUsage:\n  lexshift %s %s [flags]\n\n%s\n\n%sExamples:\n  %s\n",
		c.summary, c.name, c.arguments, c.details, describeFlags(flags), strings.ReplaceAll(c.examples, "\n", "\n  "))
}

// overview returns the text of lexshift --help.
func overview() string {
	text := "lexshift finds the words whose meaning changed between periods of a corpus.\n"
	for _, group := range commandGroups {
		text += "\n" + group.heading + ":\n"
		for _, c := range group.commands {
			text += fmt.Sprintf("  %-29s %s\n", c.name+" "+c.arguments, c.summary)
		}
	}
	return text + `
DB is a DuckDB file that holds the corpora, vectors and scores. Results go to standard output and notes to
standard error. Exit status: 0 success, 1 failure, 2 wrong usage.

Examples:
  lexshift demo
  lexshift run speeches.duckdb speeches/ --split 1900
  lexshift help run
  lexshift --version
`
}

// describeCommands prints every command with its flags as JSON. The Python package makes its methods from that.
func describeCommands(cl *call) error {
	type flagFacts struct {
		Name    string `json:"name"`
		Type    string `json:"type"`
		Value   string `json:"value"` // what help calls its value, such as FILE
		Repeats bool   `json:"repeats"`
	}
	type commandFacts struct {
		Name      string      `json:"name"`
		Arguments string      `json:"arguments"`
		Help      string      `json:"help"`
		Prints    bool        `json:"prints_tables"`
		Flags     []flagFacts `json:"flags"`
	}
	var all []commandFacts
	for _, c := range commands {
		facts := commandFacts{Name: c.name, Arguments: c.arguments, Help: c.help()}
		flags, _ := c.flags(&call{})
		flags.VisitAll(func(flag *pflag.Flag) {
			value, _ := pflag.UnquoteUsage(flag)
			if _, prints := flag.Value.(*output.Format); prints {
				facts.Prints = true
			} else {
				facts.Flags = append(facts.Flags, flagFacts{flag.Name, flag.Value.Type(), value, takesSeveral(flag)})
			}
		})
		all = append(all, facts)
	}
	return json.NewEncoder(cl.stdout).Encode(all)
}
