package main

import "testing"

func TestAWrongMeanFailsTheRun(t *testing.T) {
	answers := []answer{{metric: "damage", mean: 8, sd: 10}}
	for csv, right := range map[string]bool{
		"metric,mean,stderr,exact\ndamage,8.4,0.1,\n":    true,
		"metric,mean,stderr,exact\ndamage,8.6,0.1,\n":    false,
		"metric,mean,stderr,exact\ndamage,8.4,0.1,7.8\n": false,
		"metric,mean,stderr,exact\nsuccess,8,0.1,\n":     false,
	} {
		if err := checkCSV([]byte(csv), answers, 10_000); (err == nil) != right {
			t.Errorf("%q: error = %v", csv, err)
		}
	}
}
