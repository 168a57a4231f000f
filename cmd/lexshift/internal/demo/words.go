package demo

// patterns are sentences with slots for a noun, a verb and an adjective of one topic.
var patterns = []string{
	"the A N V the N near the N",
	"every N V a N and the A N",
	"they V the N with some A N",
	"when the N V the A N we V the N",
	"no London N V the N without a N",
	"our A N V their N before the N V it",
	"she V that N because the N was A",
	"this N and that N V the A N again",
}

var topics = []struct{ name, nouns, verbs, adjectives string }{
	{
		"farm",
		"barn field wheat cow farmer hay goat fence pasture tractor barley hen orchard furrow lamb stable meadow sickle manure trough",
		"fed sowed reaped herded milked grazed threshed sheared tilled penned",
		"fertile muddy ripe rural fallow woolly grassy hardy",
	},
	{
		"computing",
		"program screen keyboard file server network disk cursor processor database compiler password modem printer pixel router laptop browser cable byte",
		"loaded clicked compiled saved deleted installed copied encrypted rebooted scanned",
		"digital virtual wireless binary online portable remote electronic",
	},
	{
		"weather",
		"rain wind storm sky snow fog thunder frost breeze hail drizzle mist lightning gale sunshine rainbow blizzard dew sleet horizon",
		"soaked darkened chilled swept drenched froze brightened battered veiled thawed",
		"grey damp icy gusty humid overcast misty balmy",
	},
	{
		"medicine",
		"doctor patient fever nurse wound cough hospital surgeon lung remedy dose bandage clinic infection pulse tumour ward symptom pill syringe",
		"cured treated examined infected healed diagnosed prescribed weakened stitched relieved",
		"chronic feverish sterile contagious pale acute fatal surgical",
	},
	{
		"music",
		"song melody singer piano choir concert violin chord rhythm drum orchestra tune ballad flute chorus trumpet anthem tenor sonata encore",
		"played sang rehearsed hummed conducted composed recorded strummed accompanied applauded",
		"loud lyrical melodic shrill harmonious choral jazzy mellow",
	},
	{
		"trade",
		"price market merchant profit tariff export wage debt loan cargo customer invoice warehouse dividend shop surplus broker coin bargain ledger",
		"bought sold taxed shipped borrowed priced traded financed imported audited",
		"cheap costly wholesale commercial bankrupt lucrative fiscal scarce",
	},
	{
		"law",
		"judge court jury witness verdict lawyer statute trial appeal plaintiff testimony prison oath clerk defendant contract warrant bail alibi magistrate",
		"sued convicted acquitted overruled questioned fined summoned pardoned accused upheld",
		"guilty lawful criminal judicial innocent civil binding unjust",
	},
	{
		"clothes",
		"coat dress shirt hat tailor sleeve button collar boot scarf glove skirt pocket ribbon jacket apron waistcoat stocking hem cuff",
		"wore sewed ironed mended folded knitted dyed fitted buttoned laced",
		"silken woollen tight elegant ragged striped velvet shabby",
	},
	{
		"sea",
		"ship sailor harbour wave anchor mast captain tide deck sail island voyage rudder reef lighthouse crew hull oar lagoon compass",
		"steered moored sank rowed hoisted boarded charted rigged capsized towed",
		"salty naval coastal deep seaworthy nautical tidal adrift",
	},
	{
		"kitchen",
		"bread soup oven cook butter onion pan sauce flour kettle pie spoon pepper dough stew garlic platter broth ladle pudding",
		"baked boiled stirred chopped fried tasted roasted seasoned peeled whisked",
		"tasty spicy crisp sweet sour tender savoury creamy",
	},
}
