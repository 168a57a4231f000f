package judgments

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/internal/progress"
)

func read(t testing.TB, name, content string) (string, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
	found, err := Reader{Report: progress.Silent{}}.Read([]string{path})
	var lines []string
	for _, e := range found.Entries {
		lines = append(lines, fmt.Sprintf("%s:%s%s=%s%.0f", e.Annotator, e.Use, e.Other, e.Sense, e.Grade))
	}
	return strings.Join(lines, " "), err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const senses, pairs = "ana:u1=best ever0 ana:u2=20 ana:u3=0", "ana:u1u2=4 ana:u2u3=0"
	for _, c := range [][3]string{
		{"Ana.csv", "id,sense\nu1,best ever\nu2,2\nu3,?\nu4,\n", senses},
		{"x.csv", "\ufeffMy sample\r\n\r\nID;Word;Sense;Annotator\r\nu1;w; Best  Ever ;ANA\r\n;;;\r\nu2;w;2,0;\r\nID;Word;Sense;Annotator\r\nu3;w;Can’t say;\r\n", senses},
		{"x.txt", "id\tSense (Ana)\tsense definition\nu1\tbest ever\tlong\nu2\t2.0\t\nu3\tn/a\t\n", senses},
		{"x.csv", "id,Ana's sense,sense_ben\nu1,a,b\nu2,,1.10\n", "ana:u1=a0 ben:u1=b0 ben:u2=1.100"},
		{"ana.csv", "id,Sense of the word\nu1,a\n", "ana:u1=a0"},
		{"ana.csv", "id,meaning,sense,final sense,confidence rating,sense 2\nu1,x,a,y,high,b\n", "ana:u1=a0 2:u1=b0"},
		{"x.csv", "id,sense,sense_ana,sense_ben\nu1,,a,b\n", "ana:u1=a0 ben:u1=b0"},
		{"x.csv", "id,sense,annotator\nu1,a,Ana\nu2,a,\nu1,b,Ben\nu2,b,\n", "ana:u1=a0 ana:u2=a0 ben:u1=b0 ben:u2=b0"},
		{"ana/data/w/instances.csv", "identifier1,identifier2,judgment\nu1,u2,4\nu2,u3,0\n", pairs},
		{"ana.jsonl", `{"sentence_id":"u1","period_label":"1900","label":[2,0]}` + "\n\n" + `{"label":1,"sentence_id":"u2"}`, "ana:u1=0+20 ana:u2=10"},
		{"ana.jsonl", `{"id":"u1","label":[2.0,0.0]} {"id":"u2","label":[null,1,"n/a"]} {"id":"u3","label":"[1.0, 0]"}`, "ana:u1=0+20 ana:u2=10 ana:u3=0+10"},
		{"x.csv", "identifier1\tidentifier2\tannotator\tjudgment\tcomment\nu1\tu2\tAna\t4.0\t\nu2\tu3\tAna\t0\t\n", pairs},
		{"ana.csv", "lemma,Identifier 1,Identifier 2,Judgment\nw,u1,u2,4 - Identical\nw,u2,u3,-\n", pairs},
	} {
		if got, err := read(t, c[0], c[1]); err != nil || got != c[2] {
			t.Errorf("%q gives %q, %v", c[1], got, err)
		}
	}
}

func TestUsesAsDURelAndSpreadsheetsSaveThem(t *testing.T) {
	for _, content := range []string{
		"lemma\tidentifier\tcontext\tindexes_target_token\nbarn\ta1\tOh, a barn.\t6:10\n",
		"lemma,identifier,context,indexes_target_token\r\nbarn,a1,\"Oh, a barn.\",6:10\r\n",
		"lemma;identifier;context;indexes_target_token\nbarn;a1;Oh, a barn.;6:10\n",
		"\"lemma\"\t\"identifier\"\t\"context\"\t\"indexes_target_token\"\n\"barn\"\t\"a1\"\t\"Oh, a barn.\"\t\"6:10\"\n",
	} {
		path := filepath.Join(t.TempDir(), "barn_uses.csv")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		uses, err := Reader{Report: progress.Silent{}}.readUses(path)
		if err != nil || len(uses) != 1 || uses[0].ID != "a1" || uses[0].Text[uses[0].Start:uses[0].End] != "barn" {
			t.Errorf("%q gives %+v, %v", content, uses, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"id,text\nu1,a\n": "needs the columns id and sense", "id,sense\nu1,\n": "nothing is judged", "id,sense\nu1,a\n,b\n": `line 3: the answer "b" has no identifier`,
		"identifier1,identifier2,judgment\na,b,5\n": `line 2: "5" is no grade`,
	} {
		if _, err := read(t, "a.csv", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", content, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("a.csv", "id,sense\nu1,a\n")
	f.Add("a.jsonl", `[{"id":"u1","label":[1]}]`)
	f.Add("uses.csv", "lemma\tidentifier\tcontext\tindexes_target_token\nw\tu1\t\"a w\"\t2:3\n")
	f.Fuzz(func(t *testing.T, name, content string) {
		if name != "a.jsonl" && name != "uses.csv" {
			name = "a.csv"
		}
		if got, err := read(t, name, content); err == nil && got == "" {
			t.Error("no judgment and no error")
		}
	})
}

func TestASenseIsTheSameHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{"bank.": "bank", "ｂａｎｋ": "bank", "１＋０": "0+1", "2.": "2", "1.10": "1.10"} {
		if got := senseOf(typed); got != want {
			t.Errorf("%q is the sense %q", typed, got)
		}
	}
}
