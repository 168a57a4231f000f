-- The distances for clients that lack the Go functions. A test holds the two to each other.

-- Gives a list of one pair, so that a lambda over it binds each argument once and subqueries work as arguments.
CREATE OR REPLACE MACRO _vector_pair(a, b) AS
    list_transform([{'a': a::FLOAT[]::DOUBLE[], 'b': b::FLOAT[]::DOUBLE[]}], lambda _v: CASE
        WHEN len(_v.a) <> len(_v.b)
            THEN error(printf('the vectors have %d and %d values; they must be equally long', len(_v.a), len(_v.b)))
        WHEN len(_v.a) > 0 AND list_count(_v.a) = len(_v.a) AND list_count(_v.b) = len(_v.b)
            AND isfinite(list_sum(_v.a) + list_sum(_v.b)) THEN _v
    END);
COMMENT ON MACRO _vector_pair IS 'Internal: two vectors checked for a distance; NULL where none is defined.';

CREATE OR REPLACE MACRO _one_minus_cosine(a, b) AS
    list_transform(
        [1 - list_inner_product(a, b) / nullif(sqrt(list_inner_product(a, a) * list_inner_product(b, b)), 0)],
        lambda _d: CASE WHEN _d < 0 THEN 0 WHEN _d > 2 THEN 2 ELSE _d END)[1];
COMMENT ON MACRO _one_minus_cosine IS 'Internal: the cosine distance of two checked vectors.';

CREATE OR REPLACE MACRO cosine_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: _one_minus_cosine(_p.a, _p.b))[1];
COMMENT ON MACRO cosine_distance IS '1 - a.b / (|a| |b|), from 0 to 2. NULL for a zero vector.';

CREATE OR REPLACE MACRO euclidean_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: list_distance(_p.a, _p.b))[1];
COMMENT ON MACRO euclidean_distance IS 'sqrt(sum (a-b)^2).';

CREATE OR REPLACE MACRO manhattan_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] - _x[2]))))[1];
COMMENT ON MACRO manhattan_distance IS 'sum |a-b|.';

CREATE OR REPLACE MACRO canberra_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x:
            CASE WHEN _x[1] = _x[2] THEN 0 ELSE abs(_x[1] - _x[2]) / (abs(_x[1]) + abs(_x[2])) END)))[1];
COMMENT ON MACRO canberra_distance IS 'sum |a-b| / (|a|+|b|); a position where both are zero adds nothing.';

CREATE OR REPLACE MACRO braycurtis_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] - _x[2])))
        / nullif(list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] + _x[2]))), 0))[1];
COMMENT ON MACRO braycurtis_distance IS 'sum |a-b| / sum |a+b|. NULL when b = -a.';

CREATE OR REPLACE MACRO _centred(v) AS
    list_transform([list_avg(v)], lambda _mean: list_transform(v, lambda _x: _x - _mean))[1];
COMMENT ON MACRO _centred IS 'Internal: a vector less its mean.';

CREATE OR REPLACE MACRO correlation_distance(a, b) AS
    list_transform(
        list_transform(_vector_pair(a, b), lambda _q: {'a': _centred(_q.a), 'b': _centred(_q.b)}),
        lambda _p: _one_minus_cosine(_p.a, _p.b))[1];
COMMENT ON MACRO correlation_distance IS '1 - Pearson''s r, from 0 to 2. NULL for a constant vector.';
