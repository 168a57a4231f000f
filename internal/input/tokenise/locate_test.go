package tokenise

import (
	"strings"
	"testing"
)

func TestTokensAreFoundAsWritten(t *testing.T) {
	for _, c := range []struct {
		rules              Rules
		text, tokens, want string
	}{
		{Rules{}, "“Co-operation,” 𝔸 ſaid, isn’t cafe\u0301.", "co-operation 𝔸 said isn't café", "Co-operation|𝔸|ſaid|isn’t|cafe\u0301"},
		{Rules{Language: "ro"}, "Într-o zi s-a dus.", "într o zi s a dus", "Într|o|zi|s|a|dus"},
		{Rules{Tokenized: true}, "dico#2 , attack_nn", "dico#2 attack_nn", "dico#2|attack_nn"},
		{Rules{Token: LemmaPOS}, "The mice were here.", "the_det mouse_noun be_verb here_adv", "The|mice|were|here"},
		{Rules{Token: Lemma}, "Vive al lado del mar.", "vivir a el lado de el mar", "Vive|al|al|lado|del|del|mar"},
		{Rules{Token: Lemma}, "Le fils du roi va vers Avignon", "le fils de le roi aller vers avignon", "Le|fils|du|du|roi|va|vers|Avignon"},
		{Rules{Token: Lemma}, "Du pont il va au marché", "de le pont il aller à le marché", "Du|Du|pont|il|va|au|au|marché"},
		{Rules{Token: Lemma}, "Les yeux du chat", "le oeil de le chat", "Les|yeux|du|du|chat"},
		{Rules{}, "To day we go to New York.", "today we go to new+york", "*|we|go|to|New York"},
	} {
		tokens, want := strings.Fields(c.tokens), strings.Split(c.want, "|")
		for i := range tokens {
			tokens[i] = strings.ReplaceAll(tokens[i], "+", " ")
		}
		locator := New(c.rules).Locator(c.text, tokens)
		for i := range tokens {
			start, end := locator.Span(i)
			if got := string([]rune(c.text)[start:end]); got != want[i] && (want[i] != "*" || got == "") {
				t.Errorf("%s: %s is at %q", c.text, tokens[i], got)
			}
		}
	}
}
