package training

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEveryDefaultParsesAndIsInRange(t *testing.T) {
	for _, setting := range AllSettings() {
		values := []string{setting.value}
		for _, value := range setting.except {
			values = append(values, value)
		}
		for _, value := range values {
			if value == "" {
				continue
			}
			if err := setting.set(value); err != nil || setting.text() != value {
				t.Errorf("--%s: the default %q reads as %q, %v", setting.Name, value, setting.text(), err)
			}
		}
	}
	for _, method := range Methods() {
		if err := Defaults().WithMethod(method).Validate(); err != nil {
			t.Errorf("the defaults of %s: %v", method, err)
		}
	}
}

// A field without a row would have no flag and stay out of the fingerprint, so that a run could go on from another's tasks.
func TestEveryStoredFieldHasOneRowUnderItsKey(t *testing.T) {
	// These are no plain flags. They come from files, from other flags or from the command as a whole.
	rowless := []string{"paths", "memory", "preset", "like", "rule", "unit_from", "lemmas"}
	var settings Settings
	rows := table(&settings)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || key == "-" || slices.Contains(rowless, key) {
			continue
		}
		address := reflect.ValueOf(&settings).Elem().FieldByIndex(field.Index).Addr().Interface()
		var names []string
		for _, row := range rows {
			if row.field == address {
				names = append(names, row.Name)
			}
		}
		if want := strings.ReplaceAll(key, "_", "-"); !slices.Equal(names, []string{want}) {
			t.Errorf("the field %s has the rows %q, and needs one named %q", field.Name, names, want)
		}
	}
}

func TestPresetsNameSettingsAndMakeValidRuns(t *testing.T) {
	for name, values := range presets {
		runs, _, err := Request{Preset: name}.Runs()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := runs[0].decisive()
		for flag, value := range values {
			if flag != "threshold" && !slices.Contains(got, flag+"="+value) {
				t.Errorf("%s does not set --%s %s", name, flag, value)
			}
		}
	}
}
