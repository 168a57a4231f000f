package params

import (
	"lexshift/internal/period"
	"lexshift/internal/rule"
)

// Settings are those choices of a run that it keeps. Each key is the name of a flag of train, with _ for -.
// The table in package training gives their help, defaults and ranges.
type Settings struct {
	Method string `json:"method"`

	period.Spec
	Paths []string `json:"paths,omitempty"` // if set, only the documents under these take part
	Where string   `json:"where,omitempty"`

	Dim         int     `json:"dim"`
	Window      int     `json:"window"`
	Epochs      int     `json:"epochs"`
	Negative    int     `json:"negative"`
	MinCount    int     `json:"min_count"`
	Rate        float64 `json:"rate"`
	Sample      float64 `json:"sample"`
	Exponent    float64 `json:"exponent"`
	XMax        float64 `json:"x_max"`
	Seed        int     `json:"seed"`
	Seeds       int     `json:"seeds"`
	Shards      int     `json:"shards"`
	Threads     int     `json:"threads"`
	Memory      int64   `json:"memory"` // bytes that the run is to stay within; never changes the result
	Hogwild     bool    `json:"hogwild"`
	Normalise   bool    `json:"normalise"`
	Centre      bool    `json:"centre"`
	KeepLengths bool    `json:"keep_lengths"`
	Preset      string  `json:"preset,omitempty"` // the preset that the settings began from
	Like        string  `json:"like,omitempty"`   // the run that they began from

	FromRun string `json:"from_run,omitempty"`
	// PickedFrom is how many words the targets were picked from by their change, all of which count as tested in q.
	PickedFrom int `json:"picked_from,omitempty"`

	MaxUses    int    `json:"max_uses"`
	Model      string `json:"model,omitempty"`
	Layers     []int  `json:"layers"`
	CharDim    int    `json:"char_dim"`
	Filters    int    `json:"filters"`
	Highways   int    `json:"highways"`
	LSTMLayers int    `json:"lstm_layers"`
	Joint      bool   `json:"joint"`
	MaxPieces  int    `json:"max_pieces"`
	Mark       bool   `json:"mark"`
	Bits       int    `json:"bits"`

	MinTokens int  `json:"min_tokens"`
	NoTest    bool `json:"no_test"`
	// Unit is the field whose values the test shuffles. It is empty where the test shuffles documents.
	Unit string `json:"unit,omitempty"`
	// UnitFrom is GivenUnit or DefaultUnit, and is set by the run. A run of format 1 or 2 has neither.
	UnitFrom string    `json:"unit_from,omitempty"`
	Rule     rule.Rule `json:"rule"`

	CountReprints bool `json:"count_reprints"`
	SkipForeign   bool `json:"skip_foreign,omitempty"`

	// Lemmas is the absolute path that the table of lemmas had. The run keeps what it took from it in the table word_forms.
	Lemmas string `json:"lemmas,omitempty"`
	Stems  bool   `json:"stems,omitempty"`
}

// JoinsForms reports whether the run reads some forms as other words.
func (s Settings) JoinsForms() bool { return s.Lemmas != "" || s.Stems }

// The values of UnitFrom, which say whether --unit chose the run's unit or nothing did.
const (
	GivenUnit   = "flag"
	DefaultUnit = "default"
)

// MayCut reports whether a period of a few documents may be cut into blocks. It may if --unit asked for documents, or if the
// units would be authors but the same few wrote both periods. The stored macro collocates has the same condition.
func (s Settings) MayCut() bool { return s.Unit != "" || s.UnitFrom == GivenUnit }
