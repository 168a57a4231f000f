package exhibit

// CorporaQuery lists the corpora.
const CorporaQuery = `
	SELECT corpus, count(doc_id) AS documents, sum(tokens)::BIGINT AS tokens, min(year) AS first_year, max(year) AS last_year,
		count(doc_id) - count(year) AS undated, tokenisation, language,
		nullif(array_to_string(list_sort(list_distinct(flatten(list(DISTINCT json_keys(meta))))), ', '), '') AS fields
	FROM corpora LEFT JOIN documents USING (corpus) GROUP BY corpus, tokenisation, language ORDER BY corpus`

// SettingsQuery lists the settings of the run that it is given.
const SettingsQuery = `
	SELECT key AS setting, if(length(params->>key) > 100, (params->>key)[:100] || '…', params->>key) AS value
	FROM (SELECT params, unnest(json_keys(params)) AS key FROM runs WHERE run = ?) WHERE key <> 'folds'`
