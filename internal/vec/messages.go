package vec

// These are the two sweeps of affinity propagation over a row. The slices have one length.

// Availabilities moves each a towards min(0, support - max(r, 0)), keeping the share damping of its old value.
func Availabilities(a, r, support []float32, damping float32) {
	whole := len(a) &^ 7
	active.availabilities(a[:whole], r[:whole], support[:whole], damping, ceiling)
	availabilitiesGo(a[whole:], r[whole:], support[whole:], damping, ceiling)
}

// ceiling stands for 0, on the way to which the values would turn denormal, and slow.
const ceiling = -1e-30

func availabilitiesGo(a, r, support []float32, damping, ceiling float32) {
	for k := range a {
		a[k] = damping*a[k] + (1-damping)*min(support[k]-max(r[k], 0), ceiling)
	}
}

// Responsibilities moves each r towards s - rival in the same way, and adds max(r, 0) to support.
func Responsibilities(r, s, support []float32, damping, rival float32) {
	whole := len(r) &^ 7
	active.responsibilities(r[:whole], s[:whole], support[:whole], damping, rival)
	responsibilitiesGo(r[whole:], s[whole:], support[whole:], damping, rival)
}

func responsibilitiesGo(r, s, support []float32, damping, rival float32) {
	for k := range r {
		r[k] = damping*r[k] + (1-damping)*(s[k]-rival)
		support[k] += max(r[k], 0)
	}
}
