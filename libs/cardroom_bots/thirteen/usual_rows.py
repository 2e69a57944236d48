"""Written by scripts/learn_thirteen_rows.py. Do not edit.

The 256 quantiles of the rows that a sound player sets, weakest first.
"""

FRONTS = """
2h4h6s 3d7d8d 2s3hTd 2h9dTd 2h4hJc 4h6hJs 2dTcJd 2c3dQh 2h4sQd 3d4dQc 3h5cQs 4d6dQs 3s8cQc 3dTcQh
2c3hKc 2c3sKs 2h3hKh 2h4hKd 2d4dKh 3s4cKd 3h4cKh 2d5sKd 3s5cKd 4s5hKd 3c6cKh 4c6hKh 2c7sKd 4c7hKs
3d8dKd 7d8cKs 7c9cKd 7sTsKd 5sJdKc 3sQsKs 9hQhKs 2s3cAh 2h3dAc 2h3sAd 2h3sAd 2d3sAd 2s4dAd 2h4cAc
2c4sAh 2s4hAd 3d4hAs 3c4sAs 3s4hAs 2c5hAd 2s5sAh 2s5sAs 3h5cAd 3c5sAc 4s5cAd 4h5dAc 4c5sAh 2h6cAd
3h6hAc 3s6hAh 4c6hAh 4c6hAs 5d6dAh 2h7cAc 2c7cAs 3d7dAh 4s7dAc 5d7dAs 6h7hAd 2h8hAd 4c8dAc 5s8cAs
7s8sAc 2h9cAs 4d9hAd 6h9hAd 2sThAd 4sThAh 7hTcAh 2sJdAh 4hJdAc 8dJdAs 2dQhAd 5hQsAd 9cQhAd 2cKhAc
6dKsAs JcKdAd 2d2h3d 2c2s3d 2d2s4c 2c2h5d 2h2s9h 2d3d3s 2c3d3h 2c3d3s 3d3h4d 3c3d5c 3c3dJs 2c4h4s
2d4d4s 2d4h4s 3d4d4h 4d4h5c 4h4s6s 2c5d5h 2d5d5s 2h5d5h 2d5c5s 3d5h5s 4d5d5h 5c5s6s 5c5d8c 2s6d6s
2s6h6s 2d6c6d 2d6c6h 3c6d6h 3s6d6h 4h6h6s 4h6h6s 5h6c6s 6d6s8s 2h7h7s 2h7d7h 2h7d7h 2h7c7d 2d7c7h
3h7h7s 3s7c7s 3s7h7s 4h7c7h 4h7c7d 5s7h7s 6d7c7h 7c7s9h 2c8d8h 2h8c8h 2c8c8h 2c8h8s 2s8d8h 2c8c8h
3d8c8d 3h8h8s 3s8d8s 4c8h8s 4d8d8s 5s8c8d 6c8d8h 7d8h8s 8d8hQh 2s9h9s 2s9d9h 2d9c9h 2c9c9d 2c9c9h
3d9d9s 3d9c9h 3s9c9s 3s9d9s 4d9h9s 4d9d9s 4h9h9s 5d9c9h 6d9d9s 7c9c9s 9c9hJs 2dTdTh 2sTcTs 2sTcTs
2cTcTd 2hTcTh 2dTdTs 3hTcTh 3sTdTh 3sTcTh 4hThTs 4hTdTs 4dTcTh 5hTcTd 6dTdTs 7sTcTd TdThJs 2cJdJs
2dJhJs 2hJcJs 2cJcJh 2sJcJd 2dJhJs 3dJcJd 3hJcJh 3dJhJs 3sJcJh 4sJdJh 4dJcJd 4cJdJs 5sJdJs 6cJcJd
7dJdJh 9dJcJd JdJhQc 2cQhQs 2hQcQh 2sQcQs 2hQhQs 2hQcQs 2hQcQh 3cQcQd 3cQcQh 3cQcQh 4sQdQh 4dQcQs
4cQhQs 5sQhQs 5sQdQs 6dQcQd 8hQhQs 9cQdQs JcQdQh 2sKcKh 2cKdKh 2hKcKs 2sKcKh 2hKdKs 3sKcKh 3dKcKd
3sKhKs 3hKdKh 4sKdKh 4hKdKs 4sKcKh 5cKhKs 5hKhKs 6dKcKs 7hKcKh 8sKdKh 9dKdKh JhKdKs 2dAdAh 2sAcAs
2sAcAh 2sAdAh 3hAhAs 3sAcAh 3dAcAh 4dAcAh 4sAcAh 4cAdAh 5hAcAh 5cAdAs 6sAcAh 6sAcAh 7hAhAs 8cAcAh
ThAdAs JhAdAh 3c3h3s 9c9h9s
"""

MIDDLES = """
5c7h8hTsKd 4h6h8dJsAs 7d9sTdQhAh 2d2sJhQdKh 3h3s6sQdKh 4h4s9dThJc 5d5s6h8s9c 5c5s7d9cQc 4s6c6s7c8d
6d6h7d8cJh 6c6d8cJdQs 4s5c7d7h8c 6d7h7s8hTc 7c7h9hThJh 7c7dTsJsQh 7h7sTdQcKs 4s6c8d8h9d 3c5c8d8sJh
8h8s9dTdJh 6c8d8hJcQc 8d8s9cTsKc 8c8dJdQsKd 3c5h8h9d9h 6s7d9c9dTc 7h8c9d9hJd 6s7d9c9hQc 8c9d9hTsQc
3s7h9c9hKc 9c9dTdJhKc 9h9sJcQhKd 3s5d7cTdTs 5c7s8hTcTs 3c4sTdTsJs 5c9dThTsJc 6s7sTcTsQh 3sTdThJhQc
9dTdThJsQd 8h9cTcTdKd 3hTcThQcKs ThTsJhQcKd 4dTcTdKdAs 4s5h7sJcJs 4d7h8dJcJs 6d7h9sJcJd 6c7dTcJcJd
7h9cTsJhJs 4s8dJcJdQc 7d9hJdJhQd 7dTcJcJsQs 4s7sJcJdKd 7s9hJhJsKs 9cTsJdJhKs 8cJdJhQsKs 5c7dJhJsAs
9hJcJhQhAs 3h4d6cQcQh 5s6d7sQcQs 6h7s8dQdQh 6d7h9dQcQd 4d6dThQcQh 6h8cTcQcQs 8h9dTdQdQh 6s7sJcQcQd
7h9sJdQhQs 7hTdJcQdQs 4c6sQcQdKd 6d8sQdQsKd 8h9dQcQhKs 8sTcQcQhKc 6sJdQcQdKc TsJcQdQsKs 6d9hQcQdAh
8cJdQhQsAd 9hQdQhKsAh 3c5c7sKdKh 4c5h8hKcKh 6s7h8sKcKd 5c7h9cKhKs 6c8d9hKdKh 5s6sTdKcKs 5s8dThKcKs
6h9sTsKdKs 3c5dJhKdKs 4d8sJcKhKs 5h9dJhKhKs 4sThJhKcKd 8sTcJdKcKs 5c7dQdKdKs 4c9dQcKcKd 5hTcQdKhKs
9sTdQhKcKh 8sJdQcKcKs 3d6cKdKhAs 4s9sKcKhAh 8cTcKhKsAh 9cJcKcKhAs TdQhKdKhAs 3c5h7sAdAh 3d4c8hAcAd
3h7d8hAcAs 3c5d9dAcAs 4s7s9hAdAs 5c8s9dAdAs 3c6dTcAcAd 5h7dThAcAh 7c8hTcAcAh 6h9dTsAdAh 3d6dJsAcAh
6s7sJcAcAh 5d9hJhAhAs 8s9cJdAdAs 8sThJsAcAd 5h6sQsAhAs 6s8cQsAdAs 8d9hQdAhAs 8dTsQhAcAd 6sJdQhAdAs
ThJsQcAcAs 4h8dKdAcAd 8c9dKcAcAh 5hJsKsAcAs 5sQcKhAcAs ThQcKcAcAd 2d2h3h3sTh 2h2s4d4h7c 2c2h4d4hJs
3c3s4c4h7s 3d3h4c4dKd 2h2s5h5sTh 2c2h5d5sKh 3h3s5d5hTh 4d4s5c5d8c 2c2d6c6s7c 2d2h6d6hJs 3h3s6c6h7s
3c3s6h6sQs 4c4s6c6dTs 5c5d6c6dQd 2c2d7d7hTs 2d2s7d7hAs 3c3h7d7sJh 4c4s7c7h8c 5c5h6h7d7h 6d6h7c7dTd
2d2h8c8s9c 2d2h8h8sKd 3c3d8d8hTd 4h4s6d8c8h 4c5c5s8c8h 4d6c6s8c8d 7c7d8h8sQd 2h2s9h9sJd 3d3s5d9c9h
3c3h9c9dKs 4d4h9c9dKc 4h6c6s9c9s 7c7d9c9dJd 2d2s7dTdTs 2c2dTcTdAh 3d3sTcTsKs 4c4sTcTdQc 5c5dTcTdKh
7c7sThTsJs 9c9dTdThKs 2h2sJdJsQh 3c3hJcJsQh 4c4dTsJdJh 5h5sJcJsQh 7h7sJdJhAh 9sThTsJdJh 2h2sQcQsKh
2d4c4sQcQh 5d5sTdQcQs 8c8s9dQdQh 2d2h4hKdKh 3c3sJdKdKh 6c6h9sKcKh 2c2d2s5c7d 2c2h2s8cTs 2c2d2hTdQc
3c3d3s6c7h 3c3d3h5hJs 3c3h3s7hKh 4c4d4h6c9c 4c4d4s6sQd 5c5d5h6s7h 5d5h5s8dJh 3s6c6d6s7h 6c6d6s7dJc
4s5d7c7d7h 6c7c7d7sJs 4s6c8c8d8h 6s8d8h8sQc 6s8c9c9d9s 9c9d9hJhQh 9cTcTdTsJd 7d8sJcJdJh 4d5sQcQdQh
9dQcQdQsKh 4dQsKdKhKs 4sQhAcAhAs 2d3h4s5cAc 2c3d4d5dAh 2s3c4h5dAh 2s3s4d5hAh 2s3d4c5s6d 2c3h4c5h6h
2s3s4s5h6s 2s3c4h5d6c 2h3s4d5d6s 3s4h5d6d7d 3c4c5c6s7s 3d4d5s6s7s 3s4c5h6d7c 3d4c5d6d7s 4h5h6d7c8h
4c5s6d7h8h 4s5c6h7h8c 4s5s6h7h8h 4c5h6h7s8d 5s6d7h8s9c 5d6c7c8h9h 5s6d7c8s9d 6c7h8s9sTc 6h7d8h9hTd
6c7d8s9cTh 6s7s8c9dTd 7h8c9cTsJh 7c8c9hTdJh 7c8h9cThJd 8h9sTdJsQc 8c9dTdJsQs 8h9dTcJhQd 9hTdJsQhKc
9cThJcQsKh 9cTsJsQcKs TdJsQsKhAh TcJcQsKhAh 2d3d5d6d9d 4c5c6c8cTc 2s4s5s7sJs 5c7c8c9cJc 2h4h5h6hQh
5s7s8s9sQs 2s3s7sJsQs 2c3c4c6cKc 3s5s6sTsKs 3s6s9sJsKs 5h8h9hQhKh 2h6h8h9hAh 5s9sTsJsAs 7h8hThKhAh
3c3d3s4d4s 2c2h5d5h5s 5c5h7d7h7s 2c2sJcJdJh
"""

BACKS = """
7d7sJhQdKc 9h9sQsKhAh ThJhJsQcKs TdJsQhQsKh 9cThQhKdKs JcQcKcKdAs TdJsKhAdAh 2c2d3h3sQc 2d2s3c3sAs
2c2h4c4sAc 3c3s4h4sKd 2c2d5c5hKh 3d3s5c5hKc 4c4d5c5sKs 2c2d6d6sKs 3d3h6c6hKh 4d4h6c6hAc 2c2d7c7hTh
3c3h7c7hQs 4h4s7c7hQc 5d5h7c7sKc 2c2d8d8sJc 3c3s8h8sKc 4c4d8c8dAc 6d6h8h8sTc 7c7h8h8sAs 4c4d7d9c9h
5c5d9h9sQc 6h6s9h9sAc 2c2sTcTsAc 4d4hTcTsAd 6d6hTdThKc 8d8sTcTdKh 4d4hJdJhQh 6h6sJcJhQd 8d8sJdJhQc
4d4hQdQhAc 7d7hJhQcQs 9sJcJhQhQs 8d9c9dKdKh 3c3h3sQdKs 7d7h7sTdQs 8cJdQdQhQs 2d3h4s5sAs 2s3d4c5cAd
2d3c4c5hAd 2h3d4d5dAs 2s3h4d5dAc 2c3h4c5d6c 2c3c4d5s6h 2c3h4s5s6h 2d3c4s5d6s 2d3c4s5h6c 2s3h4s5d6c
3d4h5s6h7s 3d4h5d6s7c 3c4d5h6s7c 3h4h5s6s7c 3d4d5s6h7d 4h5d6s7d8c 4c5s6c7d8d 4d5d6c7d8h 4d5s6c7d8s
4h5d6c7d8c 5d6c7d8c9d 5s6c7h8c9c 5d6s7h8h9s 5d6h7c8d9c 5d6c7d8s9h 6c7c8d9sTs 6c7c8h9hTh 6h7s8d9cTd
6s7d8h9dTd 6s7c8c9dTh 7c8d9sTsJc 7s8d9dTcJs 7s8d9sTcJh 7c8d9sTdJc 7c8s9dThJh 8h9cTsJhQc 8c9sThJcQh
8c9dThJdQs 8c9hTcJhQh 8s9hTdJdQd 8s9cTdJdQs 9cTcJdQsKh 9cTcJdQdKs 9sTcJhQdKs 9hThJdQsKd 9hTcJhQhKd
9sTcJhQdKh 9dThJdQcKc TcJdQsKsAd TcJdQcKcAc ThJdQcKsAh TdJsQdKsAc ThJcQcKsAc TsJdQcKhAd TdJcQhKsAc
2c3c4c6c9c 2d4d6d8d9d 2d3d6d7dTd 4s6s7s8sTs 3s4s8s9sTs 3c4c6c7cJc 2d6d7d8dJd 4h6h7h9hJh 3c5c6cTcJc
3d7d8dTdJd 2s3s5s6sQs 2d4d6d8dQd 3d4d5d9dQd 2s5s8s9sQs 3h5h6hThQh 4h6h8hThQh 3d8d9dTdQd 2h6h7hJhQh
2c5c9cJcQc 3s5sTsJsQs 2h4h5h6hKh 3s4s5s8sKs 5h6h7h8hKh 2c5c7c9cKc 2d7d8d9dKd 3d4d7dTdKd 4h6h8hThKh
5s6s9sTsKs 2c5c6cJcKc 2d5d8dJdKd 4h5h9hJhKh 3c4cTcJcKc 3c9cTcJcKc 2c5c7cQcKc 2c7c8cQcKc 5d7d9dQdKd
5h7hThQhKh 2d6dJdQdKd 5s9sJsQsKs 2d4d5d7dAd 3d4d5d8dAd 4s5s7s8sAs 3h5h6h9hAh 3d4d8d9dAd 2c4c5cTcAc
4h5h7hThAh 2c7c8cTcAc 5s6s9sTsAs 2d3d6dJdAd 3d6d7dJdAd 3s7s8sJsAs 3h7h9hJhAh 2h6hThJhAh 2c9cTcJcAc
4d5d6dQdAd 2h5h8hQhAh 2c5c9cQcAc 5c8c9cQcAc 5c7cTcQcAc 2s5sJsQsAs 5h8hJhQhAh 2h3h4hKhAh 2s5s7sKsAs
4c6c8cKcAc 4s6s9sKsAs 3c4cTcKcAc 6h8hThKhAh 3c6cJcKcAc 4c9cJcKcAc 3h5hQhKhAh 7c8cQcKcAc 6cJcQcKcAc
2d2h2s3c3h 2c2h2s5c5d 2d2h2s6d6h 2c2d2h9d9s 2c2s3c3h3s 3c3h3s4c4d 3c3d3h5h5s 3d3h3s7d7s 3c3d3sTdTs
2c2h4d4h4s 3c3s4d4h4s 4c4d4h6d6s 4d4h4s8c8h 4c4d4hJhJs 2h2s5c5d5s 4d4s5c5d5s 5c5d5s6c6h 5d5h5s8h8s
5c5h5sQdQs 3c3s6c6d6s 4c4d6d6h6s 5c5d6c6d6s 6c6d6h8c8d 6c6d6hJcJh 3c3s7c7d7s 4d4s7c7d7s 5d5s7c7d7h
7c7d7h8d8s 7c7d7sTdTh 2c2h8c8d8s 3c3s8c8d8s 5c5h8c8d8s 6c6s8c8h8s 8d8h8s9d9h 2c2d9c9d9s 3d3h9c9d9h
4d4h9c9h9s 5d5s9c9d9h 7d7s9c9d9h 9c9d9hTdTs 2h2sTdThTs 3c3hTcThTs 4d4hTcTdTh 6c6dTcTdTs 8c8sTcTdTs
TcTdThJdJs 2d2sJdJhJs 3c3hJdJhJs 5c5dJdJhJs 6d6hJcJhJs 8d8sJcJhJs TdThJdJhJs 2h2sQdQhQs 3h3sQcQhQs
4h4sQcQdQs 5c5dQcQhQs 7c7hQdQhQs 9c9sQdQhQs QdQhQsKdKh 3c3sKdKhKs 4c4hKcKdKs 5c5hKcKhKs 6c6dKcKdKh
7c7hKcKhKs 9c9hKcKdKs 2c2dAcAhAs 3d3hAcAdAs 4h4sAcAhAs 5d5hAcAdAh 6d6sAcAdAs 8c8dAcAdAh JcJsAcAhAs
3c3d3h3s5h 4c4d4h4sJc 5c5d5h5sKc 7c7d7h7sJd 8c8d8h8sQh 9cTcTdThTs JcJdJhJsKd 9hKcKdKhKs QcAcAdAhAs
3s4s5s6s7s 5c6c7c8c9c 7s8s9sTsJs TdJdQdKdAd
"""
