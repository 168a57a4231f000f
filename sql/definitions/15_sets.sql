-- The functions on sets of vectors, for clients that lack the Go functions.

CREATE OR REPLACE MACRO jensen_shannon(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: CASE
        WHEN least(list_min(_p.a), list_min(_p.b)) >= 0 AND least(list_sum(_p.a), list_sum(_p.b)) > 0 THEN greatest(0, least(1, list_sum(list_transform(
            list_transform(list_zip(_p.a, _p.b), lambda _x: [_x[1] / list_sum(_p.a), _x[2] / list_sum(_p.b)]),
            lambda _pq: list_sum(list_transform(_pq, lambda _s: CASE WHEN _s > 0 THEN _s * log2(2 * _s / list_sum(_pq)) / 2 ELSE 0 END))))))
    END)[1];
COMMENT ON MACRO jensen_shannon IS 'The Jensen-Shannon divergence in bits, from 0 to 1, between two vectors of shares or counts.';

CREATE OR REPLACE MACRO apd(a, b, metric) AS
    list_transform(
        list_transform([{'a': a::FLOAT[][], 'b': b::FLOAT[][], 'metric': metric}], lambda _sets:
            flatten(list_transform(_sets.a, lambda _u: list_transform(_sets.b, lambda _w: CASE _sets.metric
                WHEN 'cosine' THEN cosine_distance(_u, _w)
                WHEN 'euclidean' THEN euclidean_distance(_u, _w)
                WHEN 'manhattan' THEN manhattan_distance(_u, _w)
                WHEN 'canberra' THEN canberra_distance(_u, _w)
                WHEN 'braycurtis' THEN braycurtis_distance(_u, _w)
                WHEN 'correlation' THEN correlation_distance(_u, _w)
                ELSE error('apd: the metric is one of ''cosine'', ''euclidean'', ''manhattan'', ''canberra'', ''braycurtis'', ''correlation''')
            END)))),
        lambda _all: CASE WHEN list_count(_all) = len(_all) THEN list_avg(_all) END)[1];
COMMENT ON MACRO apd IS 'The average distance over all pairs of a vector of a and a vector of b, under a metric such as ''cosine''.';

CREATE OR REPLACE MACRO _sum_of_vectors(vectors) AS CASE WHEN len(vectors) > 0 THEN
    list_reduce(vectors, lambda _sum, _next: CASE WHEN _vector_pair(_sum, _next)[1] IS NOT NULL THEN
        list_transform(list_zip(_sum, _next), lambda _terms: _terms[1] + _terms[2]) END)
END;
COMMENT ON MACRO _sum_of_vectors IS 'Internal: the sum of a list of vectors.';

CREATE OR REPLACE MACRO prt(a, b) AS
    list_transform(
        [list_transform([a::FLOAT[][]::DOUBLE[][], b::FLOAT[][]::DOUBLE[][]], lambda _set: _sum_of_vectors(_set))],
        lambda _sums: cosine_distance(_sums[1], _sums[2]))[1];
COMMENT ON MACRO prt IS 'The cosine distance between the means of two lists of vectors.';
