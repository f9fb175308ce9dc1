package normalize

import (
	"cmp"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const englishMonths = "january february march april may june july august september october november december"

// croatianMonths share names with other months in Polish and Czech, so they
// count only in a feed that says it is Croatian.
const croatianMonths = "siječanj/siječnja veljača/veljače ožujak/ožujka travanj/travnja svibanj/svibnja lipanj/lipnja srpanj/srpnja kolovoza rujan/rujna listopada studenoga/studeni prosinac/prosinca"

// otherMonths has a line for each language, with other forms after a slash.
var otherMonths = []string{
	"januar/jänner februar märz/maerz/mrz april mai juni juli august september oktober november dezember",
	"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
	"enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
	"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
	"gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
	"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
	"ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
	"januari februari maart/mrt april mei juni juli augustus september oktober november december",
	"januari februari mars/marts april maj juni juli augusti september oktober november desember",
	"januari februari maret april mei juni juli agustus september oktober november desember",
	"tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta",
	"styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maja czerwiec/czerwca lipiec/lipca sierpień/sierpnia wrzesień/września października listopada grudzień/grudnia",
	"leden/ledna února březen/března duben/dubna květen/května červen/června/čvn červenec/července/čvc srpen/srpna září říjen/října listopadu prosinec/prosince",
	"január február március április május június július augusztus szeptember október november december",
	"ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
	"январь/января февраль/февраля марта апрель/апреля май/мая июнь/июня июль/июля августа сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
	"січень/січня лютий/лютого березень/березня квітень/квітня травень/травня червень/червня липень/липня серпень/серпня вересень/вересня жовтень/жовтня листопада грудень/грудня",
	"ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου",
	"一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
	"يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
}

var (
	english  = sync.OnceValue(func() map[string]time.Month { return indexMonths(englishMonths) })
	croatian = sync.OnceValue(func() map[string]time.Month { return indexMonths(croatianMonths) })
	others   = sync.OnceValue(func() map[string]time.Month { return indexMonths(otherMonths...) })
)

// indexMonths maps each name, and each abbreviation of three letters or more
// that fits only one month, to that month.
func indexMonths(languages ...string) map[string]time.Month {
	index, whole := map[string]time.Month{}, map[string]time.Month{}
	for _, language := range languages {
		for i, forms := range strings.Fields(withoutAccents(language)) {
			month := time.Month(i + 1)
			for form := range strings.SplitSeq(forms, "/") {
				whole[form] = month
				for letters := []rune(form); len(letters) >= 3; letters = letters[:len(letters)-1] {
					if other, seen := index[string(letters)]; seen && other != month {
						index[string(letters)] = 0
					} else {
						index[string(letters)] = month
					}
				}
			}
		}
	}
	for form, month := range whole {
		index[form] = month
	}
	return index
}

// monthNamed returns the month of a word in lower case, or 0.
func monthNamed(word, lang string) time.Month {
	switch word {
	case "mon", "tue", "wed", "thu", "fri", "sat", "sun":
		return 0
	}
	if month := english()[word]; month != 0 {
		return month
	}
	word = withoutAccents(word)
	if strings.HasPrefix(lang, "hr") {
		return croatian()[word]
	}
	return cmp.Or(english()[word], others()[word])
}

func withoutAccents(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case r == 'ı':
			return 'i'
		}
		return r
	}, norm.NFD.String(s))
}
